import pytest

from edgetriage.report.thread import Thread
from tests.script.finding import find_snippet

SCRIPTS = {
    "classes and loops": """\
class Inner(Module):
    width = 4
    def __init__(self, depth):
        super().__init__()
        self.layers = []
        for index in range(depth):
            layer = make(index)
            self.layers.append(layer)
        self.depth = depth
    @staticmethod
    def scale(x):
        return x * 2
    def forward(self, x):
        for layer in self.layers:
            x = layer(x)
        return x
class Outer(Module):
    def forward(self, x):
        y = x + 1
        return y
x = make(1)
export(Outer(), (x,))
""",
    "branches": """\
def pick(x, mode):
    if mode == 0:
        y = x + 1
        return y
    if mode == 1:
        x = x * 2
        x = x + 1
    elif mode == 2:
        x = -x
    else:
        x = x / 2
    return x
try:
    net = make()
    export(net, pick(1, 2))
except ValueError as error:
    print(error)
finally:
    print(1)
""",
    "main": """\
def main():
    net = make()
    with quiet():
        program = export(net, ())
    with open("a.pte", "wb") as stream:
        data = program.buffer
        stream.write(data)
    print(1)
if __name__ == "__main__":
    seed(0)
    main()
""",
    "constructor last": """\
class Net(Module):
    def forward(self, x):
        return self.layer(x)
    def __init__(self):
        super().__init__()
        self.layer = make()
net = Net()
export(net, ())
""",
    "fields": """\
@decorate
class Options:
    width: int
    depth: int = 2
options = Options(1)
export(make(options), ())
""",
    "function inside a method": """\
class Net(Module):
    def forward(self, x):
        def positive(value):
            return value + 1
        def negative(value):
            return value - 1
        return cond(x.sum() > 0, positive, negative, (x,))
    def other(self):
        return 1
export(Net(), ())
""",
}


def flattened(script):
    return find_snippet(Thread(body="\n".join(line.strip() for line in script.splitlines())))


@pytest.mark.parametrize("name", SCRIPTS)
def test_lost_indentation_is_restored(name):
    code = flattened(SCRIPTS[name]).code.removeprefix("from torch.nn import Module\n")
    assert code == "from torch.export import export\n" + SCRIPTS[name]


def test_a_guess_is_called_a_guess():
    assert "is a guess" in flattened(SCRIPTS["branches"]).repairs[0]
    assert flattened(SCRIPTS["constructor last"]).repairs[0] == "Restored the lost indentation."
