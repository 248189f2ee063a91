// The password is typed only once, so its owner may want to check it.

document.getElementById("reveal").addEventListener("change", ({ target }) => {
  document.getElementById("id_password1").type = target.checked ? "text" : "password";
});
