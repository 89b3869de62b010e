"""The ways to deploy the service give it the same programs."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]


def debian_packages(file, after):
    """What the first `apt install` after those words installs."""
    text = (CHECKOUT / file).read_text("utf-8").partition(after)[2]
    words = re.search(r"apt(?:-get)? install ([\w -]+)", text)[1].split()
    return {word for word in words if not word.startswith("-")}


def test_the_systemd_steps_install_what_the_image_has():
    in_the_image = debian_packages("Dockerfile", "AS slim")
    assert "tesseract-ocr" in in_the_image
    assert in_the_image <= debian_packages("docs/deploy.md", "## systemd")
