"""JSON, and the object literals that a script assigns. Nothing is run."""

import json
import re
from collections import deque

STRING = r"\x22(?:[^\x22\\\n]|\\.)*\x22|'(?:[^'\\\n]|\\.)*'"
COMMENT = r"//[^\n]*|/\*.*?\*/"
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}


class Digits(str):
    """A JSON number as it is written, so that a large one loses nothing."""


def parse_json(text):
    return json.loads(text, strict=False, parse_int=Digits, parse_float=Digits, parse_constant=lambda _: None)


def unquoted(token):
    def character(match):
        code = match[1] or match[2] or match[3]
        return chr(int(code, 16)) if code else ESCAPES.get(match[4], match[4])

    text = re.sub(r"(?s)\\(?:u\{(\w+)\}|u(\w{4})|x(\w\w)|(.))", character, token[1:-1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def tokens_from(script, start):
    """The tokens of the literal that starts there, and the one after it."""
    tokens, depth = deque(), 0
    pattern = re.compile(rf"{STRING}|{COMMENT}|`(?:[^`\\]|\\.)*`|-?\d+(?:\.\d+)?(?![\w.])|\.\.\.|[\w$]+|\S", re.S)
    for token in (match[0] for match in pattern.finditer(script, start) if not re.fullmatch(COMMENT, match[0], re.S)):
        tokens.append(token)
        if not depth and len(tokens) > 1:
            break
        depth += (token in "{[(") - (token in ")]}")
    return tokens + deque([";"])


def unless_computed(value, tokens):
    """Passes the rest of a member or an item. If there is any, its value is computed, and so is None."""
    depth = 0
    while depth or tokens[0] not in ",]}":
        value, token = None, tokens.popleft()
        depth += (token in "{[(") - (token in ")]}")
    return value


def literal(tokens):
    if tokens[0] == "...":
        raise ValueError("another object is spread into it")
    if tokens[0] in ",(]}":
        return None
    token = tokens.popleft()
    if token not in "{[":
        plain = {"true": True, "false": False}.get(token, Digits(token) if re.match(r"-?[\d.]*\d$", token) else None)
        return unquoted(token) if re.fullmatch(STRING, token, re.S) else plain
    members = {}
    while tokens[0] not in "]}":
        key = len(members)
        if token == "{" and tokens[1] == ":":
            key, _ = tokens.popleft(), tokens.popleft()
            key = unquoted(key) if key[0] in "'\"" else key
        members[key] = unless_computed(literal(tokens), tokens)
        if tokens[0] == ",":
            tokens.popleft()
    tokens.popleft()
    return [*members.values()] if token == "[" else {key: each for key, each in members.items() if isinstance(key, str)}


def assignments(script):
    """Each name, the literal that it is given, and whether that is pushed onto it."""
    name = r"(?<![\w$.])([\w$]+(?:\.(?!push\b)[\w$]+|\[[\x22'][^\x22']*[\x22']\])*)"
    pattern = rf"{STRING}|{COMMENT}|{name}\s*(=|\.push\s*\()\s*(?:(?=[{{\[])|JSON\.parse\(\s*({STRING})\s*\))"
    for match in re.finditer(pattern, script, re.S):
        if not match[1]:
            continue
        try:
            tokens = deque(";") if match[3] else tokens_from(script, match.end())
            value = parse_json(unquoted(match[3])) if match[3] else literal(tokens)
        except (ValueError, IndexError):
            continue
        written = re.sub(r"\[[\x22'](.*?)[\x22']\]", r".\1", match[1])
        if value and tokens[0] not in ".[?":
            yield re.sub(r"^(?:window|self|globalThis)\.", "", written), value, match[2] != "="
