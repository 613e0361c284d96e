"""Takes an export through LibreOffice and back. `scripts/test libreoffice` runs it."""

import pytest
from programs import run, tool
from sheets import assert_awkward_came_back, export_awkward


# The delimiter and the character set, as LibreOffice numbers them.
@pytest.mark.parametrize("saved_as", ["44,34,76", "59,34,76", "9,34,65535"])
def test_every_line_comes_back_as_it_was(tmp_path, saved_as):
    (pack := tmp_path / "pack").mkdir()
    sheet = export_awkward(pack)
    office = [tool("soffice"), f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
    # The last option has it detect dates, percentages and bools.
    opened_as = "--infilter=CSV:44,34,76,1,,1033,false,true"
    run(*office, opened_as, "--convert-to", "ods", "--outdir", tmp_path, sheet)
    sheet.unlink()
    to_csv = f"csv:Text - txt - csv (StarCalc):{saved_as}"
    run(*office, "--convert-to", to_csv, "--outdir", pack, tmp_path / "fr.ods")
    assert_awkward_came_back(pack)
