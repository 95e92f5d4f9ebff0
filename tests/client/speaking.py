"""Calling the client's functions in Node, with one language's messages."""

import json

from tests.support.messages import phrases
from tests.support.node import run_module


def speak(tmp_path, language, module, function, cases):
    """What the function returns for each list of arguments."""
    given = tmp_path / "given.json"
    given.write_text(json.dumps({"cases": cases, "messages": phrases(language)}))
    return run_module(f"""
        import {{ readFileSync }} from "node:fs";
        import "../tests/client/fake-page.js";
        document.documentElement.lang = "{language}";
        Object.defineProperty(globalThis, "navigator", {{ value: {{ languages: [] }} }});
        const {{ cases, messages }} = JSON.parse(readFileSync({json.dumps(str(given))}));
        (await import("./i18n/translate.js")).addMessages(messages);
        const {{ {function} }} = await import("./{module}");
        console.log(JSON.stringify(cases.map((each) => {function}(...each))));
    """)
