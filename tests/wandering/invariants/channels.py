"""A webhook's address stays secret, and nothing that people type is live in its channel."""

from lxml.html import tostring

from tests.webhooks.messenger import TOKEN

from .registry import Fault, of_every_press, of_every_step


@of_every_press
def no_page_shows_a_webhooks_address(walk, step):
    if step.answer and TOKEN.encode() in tostring(step.answer.root):
        yield Fault(f"{step.answer.route} shows a webhook's address")


@of_every_step
def a_post_has_one_link_and_no_mention_or_markup(walk, step):
    posts = walk.village.messenger.posts
    while posts:
        if (post := posts.pop()).live or len(post.links) != 1:
            yield Fault(f"A channel was sent {post}")
