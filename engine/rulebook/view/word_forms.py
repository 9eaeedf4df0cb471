"""Words as a GM writes them in either language: in any number and case, and numbers spelled out."""

import re
from functools import lru_cache

_SPELLED = (
    "one один одна одно",
    "two два две двое пара",
    "three три трое тройка",
    "four четыре четверо",
    "five пять пятеро",
    "six шесть шестеро",
    "seven семь семеро",
    "eight восемь восьмеро",
    "nine девять девятеро",
    "ten десять десятеро десяток",
    "eleven одиннадцать",
    "twelve двенадцать dozen дюжина",
    "thirteen тринадцать",
    "fourteen четырнадцать",
    "fifteen пятнадцать",
    "sixteen шестнадцать",
    "seventeen семнадцать",
    "eighteen восемнадцать",
    "nineteen девятнадцать",
    "twenty двадцать",
)
NUMBERS = {word: n for n, words in enumerate(_SPELLED, 1) for word in words.split()}
NUMBERS |= {"pair of": 2, "couple of": 2}

# What a number or a case does to a word. The first rule that fits gives the stem.
_ENDINGS = [
    (re.compile(ending), rest)
    for ending, rest in (
        ("men$", "man"),
        ("(?:ves|fe|f)$", "f"),
        ("(?:ies|ie|y)$", "y"),
        ("(?<=[a-z]{2})(?:s?s?es|s?s?e|s?s)$", ""),
        ("(?<=[а-я]{2})(?:[аяыи]ми|[ое]го|[ое]му|[аяыи]х|[ое]в|и?[аяоеыи]м|[аяуюыиоеьй]+)$", ""),
    )
]
_LIKE_AN_ENDING = re.compile("(?<=[а-я]{2})(?:[аяоеыи]м|[аяыи]х|[ое]в)$")  # голем, and so голема
_FLEETING_VOWEL = re.compile("(?<=.)[оеьй](?=[кцслнмв]$)")  # мертвец, but два мертвеца


@lru_cache(maxsize=8_192)
def stem(word: str) -> str:
    word = word.casefold().replace("ё", "е")
    bare = next((ending.sub(rest, word) for ending, rest in _ENDINGS if ending.search(word)), word)
    return _FLEETING_VOWEL.sub("", _LIKE_AN_ENDING.sub("", bare))
