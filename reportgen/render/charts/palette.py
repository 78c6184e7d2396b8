"""Chart colours. They are SVG attributes, which the style sheet overrides for dark screens."""

INK, MUTED, RULE, WASH, WHITE = "#1b2430", "#5a6575", "#dde2e8", "#f2f4f7", "#ffffff"
# Okabe and Ito's hues, which stay distinct with the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PURPLE = SERIES = ("#0072b2", "#d55e00", "#009e73", "#b4629a")
RIGHT, WRONG = "#0b5fa5", "#b84a00"  # dark enough for white text, in both themes
GREY = "#9aa5b4"

THEMED = {
    "ink": INK,
    "muted": MUTED,
    "rule": RULE,
    "wash": WASH,
    "grey": GREY,
    "blue": BLUE,
    "orange": ORANGE,
    "green": GREEN,
    "purple": PURPLE,
}
