"""Reading the names out of whatever an organiser pastes."""

import pytest

from games.tournaments.name_lists import read

NAMES = ["Ana Ruiz", "Bo", "김민수"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ana Ruiz\r\n\r\n Bo \r\n김민수",
        "Ana Ruiz, Bo, 김민수.",
        "Coming tonight: Ana Ruiz, Bo and 김민수",
        "Ana Ruiz; Bo;\n김민수",
        "Ana Ruiz\tBo\t김민수",
        "Ana Ruiz、Bo、김민수",
        "Ana Ruiz, Bo\n김민수",
        "@Ana Ruiz @\u2068Bo\u2069 @김민수",
        "\"Ana Ruiz\", “Bo”, '김민수'",
        "*Tuesday night* 🎲\n1. Ana Ruiz ✅\n2) Bo - late, maybe\n"
        "3.김민수 +1\n4.\nSee you all there!",
        "1. Ana Ruiz 2. Bo 3. 김민수",
        "1️⃣ Ana Ruiz\n2️⃣ Bo 👨‍👩‍👧\n③ 김민수👍🏽",
        "Who is in:\n• Ana Ruiz\n- [x] Bo\n☑️ 김민수",
        "Players\nAna Ruiz\nBo\n김민수",
        "Ana Ruiz <ana@village.example>; Bo <bo@village.example>; 김민수 010-1234-5678",
        "\ufeffSign-ups\n\n#\tCity\tName\tPaid\n"
        "1\tLeón\tAna Ruiz\tyes\n2\tYork\tBo\t\n3\t\t김민수\tno",
        "Apellidos;Nombre;Edad\nRuiz;Ana;31\n;Bo;9\n;김민수;40",
        'E-mail,Your name\na@village.example,"Ana Ruiz"\nb@village.example,Bo\n,김민수',
        'Name\tNotes\nAna Ruiz\t"May be late,\nsorry"\nBo\t\n김민수\t',
        "1\tAna Ruiz\tyes\n2\tBo\tyes\n3\t김민수\tno",
        "Ana Ruiz,yes,3\nBo,no,1\n김민수,yes,2",
        "| 이름 | 회비 |\n|---|---|\n| Ana Ruiz | O |\n| Bo | X |\n| 김민수 | O |",
        "[2/1/27, 18:02:11] Ana Ruiz: me!\n[2/1/27, 18:03:00] ~\u202fBo: Me too, I think\n"
        "and a friend\n[18:04, 02/01/2027] 김민수: 👍\n[2/1/27, 18:05:00] Ana Ruiz: great",
        "1/2/27, 6:02\u202fPM - Cy: Who is in?\n1. Ana Ruiz\n2. Bo\n"
        "1/2/27, 6:09\u202fPM - Cy: Who is in?\n1. Ana Ruiz\n2. Bo\n3. 김민수",
        "--- 2027년 1월 2일 토요일 ---\n[Ana Ruiz] [오후 6:02] 저요\n"
        "[Bo] [오후 6:03] 참석\n[김민수] [6:04 PM] ㅇㅇ",
        "2027. 1. 2. 오후 6:02, Ana Ruiz : 저요\n2027년 1월 2일 오후 6:03, Bo : 네\n"
        "2027. 1. 2. 18:04, 김민수 : 네",
        "Ana Ruiz — Today at 6:02 PM\nin\nBo — 6:03 PM\nme\n김민수 — 02/01/2027 18:04\nyes",
    ],
)
def test_a_list_gives_its_names_however_it_is_written(pasted):
    assert read(pasted) == NAMES


def test_a_name_keeps_what_is_part_of_it():
    names = ["O’Neill", "Jean-Luc", "Ana R.", "Ana (tall)", "Ana 2", "Ortega y Gasset", "R2D2"]
    names += ["علی\u200cرضا", "प्रिया", "李", "Bo", "Bo"]
    assert read("\n".join(names)) == names


def test_what_holds_no_letter_is_no_name():
    assert read('\x00\n"\n12\n🎲\n---\n,,,\n\t\t') == []
