import json
import re


def test_list_names_every_class_of_a_pack(cli):
    status, out, _ = cli("knowledge", "list", "--project", "tvm", "--format", "json")
    assert status == 0
    assert {row["project"] for row in json.loads(out)} == {"tvm"}
    assert "static-input-resized" in cli("knowledge", "list")[1]


def test_show_gives_the_advice_or_the_nearest_id(cli):
    assert "dynamic_shapes" in cli("knowledge", "show", "static-input-resized")[1]
    status, _, err = cli("knowledge", "show", "static-input-resize")
    assert (status, "did you mean static-input-resized?" in err) == (2, True)


def test_a_drafted_file_works_once_its_blanks_are_filled(cli, tmp_path, monkeypatch):
    folder = tmp_path / "executorch" / "failures"
    path = folder / "widget-stuck.yaml"
    line = "E 00:00:01.5 executorch:w.cpp:9] Widget 'a' (id 12) is stuck in /data/x.bin: 0x2"
    assert cli("knowledge", "new", "widget-stuck", "--line", line, "--directory", folder)[0] == 0
    status, out, _ = cli("knowledge", "check", path)
    assert (status, "a TODO is left" in out) == (1, True)

    path.write_text(
        re.sub("TODO a link.*", "https://example.com", path.read_text()).replace("TODO ", "")
    )
    assert cli("knowledge", "check", path)[:2] == (0, "classes: 1, examples: 2, faults: 0\n")
    assert "File exists" in cli("knowledge", "new", "widget-stuck", "--directory", folder)[2]

    (tmp_path / "other.log").write_text(
        "[w.cpp:11] Widget 'a' (id 7) is stuck in /sdcard/y.bin: 0x2"
    )
    monkeypatch.setenv("EDGETRIAGE_KNOWLEDGE_PATH", str(tmp_path))
    assert cli("diagnose", tmp_path / "other.log")[1].startswith("widget-stuck\n")


def test_a_draft_can_be_tried_but_does_not_go_live(cli, tmp_path, monkeypatch):
    line, folder = "ValueError: the flux table has no entry", tmp_path / "own/executorch/failures"
    cli("knowledge", "new", "flux", "--line", line, "--directory", str(folder))
    status, output, _ = cli("knowledge", "check", str(folder / "flux.yaml"))
    assert (status, "a TODO is left in it" in output) == (1, True)
    monkeypatch.setenv("EDGETRIAGE_KNOWLEDGE_PATH", str(tmp_path / "own"))
    (report := tmp_path / "report.txt").write_text(line)
    text = (folder / "flux.yaml").read_text()
    for key in ("title:", "cause:", "- do:", "- TODO a link"):
        number = next(
            n for n, one in enumerate(text.splitlines(), 1) if one.strip().startswith(key)
        )
        status, output, error = cli("diagnose", str(report))
        assert (status, output, f"flux.yaml:{number}: a TODO is left" in error) == (2, "", True)
        (folder / "flux.yaml").write_text(text := text.replace("TODO", "Now", 1))
    assert cli("diagnose", str(report))[0] == 0
