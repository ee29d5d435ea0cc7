"""JSON as elements, so that fields read it as they read a page: <v k="key" t="type" v="text"> for each value."""

import re
from ast import literal_eval
from collections import defaultdict
from functools import lru_cache

import scrapy

from .fields import nodes_in
from .literals import STRING, Digits, assignments, parse_json


def graft(parent, value, **attributes):
    def printable(text):
        return re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)

    node = parent.makeelement("v", {name: printable(text) for name, text in attributes.items()})
    parent.append(node)
    if isinstance(value, dict):
        for key, inner in value.items():
            graft(node, inner, k=key)
    elif isinstance(value, list):
        for inner in value:
            graft(node, inner)
    elif value is not None:
        kind = "boolean" if isinstance(value, bool) else "number" if isinstance(value, Digits) else "string"
        node.attrib.update({"t": kind, "v": str(value).lower() if kind == "boolean" else printable(value)})
    return node


def json_tree(response):
    root = scrapy.Selector(text="<data/>", type="xml").root
    graft(root, parse_json(response.text.lstrip("\ufeff")))
    return root


def json_or_none(text):
    """Sites wrap a script's JSON as they would its code."""
    bare = re.sub(r"^[\s/*]*<!(?:\[CDATA\[|--)[\s*/]*|(?:[/* ]{0,3}(?:\]\]|--)>[ */]*|;)\s*$", "", text)
    try:
        return parse_json(bare)
    except ValueError:
        return None


def things_in(value):
    graph = value.get("@graph") if isinstance(value, dict) else value
    return [thing for each in graph for thing in things_in(each)] if isinstance(graph, list) else [value]


def blocks_in(script):
    """Each name in a script, its value, and whether that is an item of an array even when it is the only one."""
    kind, text = script.get("type", "").lower(), script.text or ""
    name = re.sub(r"[-_]?\d{3,}", "", script.get("id", ""))
    if re.search("^$|module|(?:java|ecma)script", kind):
        yield from assignments(text)
    elif "json" in kind and "ld" in kind:
        yield from (("ld+json", thing, True) for thing in things_in(json_or_none(text)))
    elif "json" in kind:
        yield name or "json", json_or_none(text), not name


def with_json(tree):
    """A page's tree, with one object of all its JSON as the root's last child. A `host` ties JSON to its element."""

    def read(response):
        root, blocks = tree(response), defaultdict(list)
        for host, node in enumerate(root.xpath("//*[@*[starts-with(., '{') or starts-with(., '[')]]")):
            for name, text in node.items():
                if re.match(r"\{\s*[\x22']|\[\s*[\[{\x22\d]", text):
                    blocks[name].append((json_or_none(text), True, {"host": str(host)}))
            node.set("limpet-host", str(host))
        for script in response.xpath("//script[not(ancestor::template or ancestor::noscript)]"):
            for name, value, is_item in blocks_in(script.root):
                blocks[name].append((value, is_item, {}))
        top = graft(root, {}, lang="")
        for name, own in blocks.items():
            is_alone = len(own) == 1 and not own[0][1]
            holder = graft(top, own[0][0] if is_alone else [], k=name)
            for value, _, host in [] if is_alone else own:
                graft(holder, {} if value is None else value, **host)
        return root

    return read


def json_path(path):
    """The XPath of what a JSONPath selects in such a tree."""

    def equals(name, text):
        return f"[@{name} = concat('', '" + text.replace("'", "', \"'\", '") + "')]"

    def keyed(key):
        return "v" + equals("k", key[1:] if key[0] == "." else literal_eval(key[1:-1]))

    def step(match):
        key, index, tested, value = (match[name] for name in ("key", "index", "tested", "value"))
        if tested:
            kind = "string" if value[0] in "'\"" else "boolean" if value.isalpha() else "number"
            same = (
                f"[@v = {value}]"
                if kind == "number"
                else equals("v", value if kind == "boolean" else literal_eval(value))
            )
            return f"/v[{keyed(tested)}[@t = '{kind}']{same}]"
        if index:
            return f"/v[not(@k)][{'last() + ' if index[0] == '-' else ''}{int(index) + 1}]"
        return "/" + keyed(key) if key else {"[*]": "/v[not(@k)]", ".*": "/v[@k]"}.get(match[0], "/")

    key = rf"\.\w+|\[(?:{STRING})\]"
    tests = rf"\[\?\(@(?P<tested>{key})==(?P<value>{STRING}|[\w.-]+)\)\]"
    steps = rf"(?P<key>{key})|\[(?P<index>-?\d+)\]|{tests}|\[\*\]|\.\*|\.\.(?=\[)|\."
    return ("/*/v" if path[0] == "$" else ".") + re.sub(steps, step, path[1:])


def json_value(path):
    return json_path(path) + "/@v"


def any_of(*paths):
    return " | ".join(map(json_path, paths))


def json_items(paths, *values):
    """The records of the first of some JSONPaths that finds any. Given `values`, only those that have one."""
    xpaths = [json_path(path) for path in paths]
    layouts = [xpath + "".join(f"[not({newer})]" for newer in xpaths[:age]) for age, xpath in enumerate(xpaths)]
    return f"({' | '.join(layouts)})[{' or '.join(map(json_value, values)) or '* or @v'}]"


def in_group(group, path):
    """For a value that heads a group of records: the one in the item that holds the record."""
    groups = lru_cache(1)(lambda root: frozenset(root.xpath(json_path(group))))

    def find(record, records):
        own = groups(record.getroottree().getroot()).intersection(record.iterancestors())
        return [node for item in own for node in item.xpath(json_value(path))]

    return find


def in_attributes(held, inner):
    """For a column that is read from the JSON in a record's attributes. `held` finds that JSON's own records."""

    @lru_cache(1)
    def by_host(root):
        groups = defaultdict(list)
        for node in root.xpath(held):
            groups[node.xpath("string(ancestor-or-self::*/@host)")].append(node)
        return groups

    def find(record, records):
        groups = by_host(record.getroottree().getroot())
        own = [item for host in record.xpath(".//@limpet-host") for item in groups[host]]
        return [node for item in own for node in nodes_in(item, records, inner)]

    return find


def json_number(otherwise):
    """A JSON number has a point in any language. A string goes through the step for `otherwise`."""

    def step(text, node):
        if node.getparent().get("t") != "number":
            return otherwise(text, node)
        if abs(number := float(text)) >= 2**53:
            raise ValueError(f"has more digits than a number keeps: {text!r}")
        return int(number) if number.is_integer() else number

    return step
