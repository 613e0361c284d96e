"""Rules and Characters show a pack as the engine has it."""

from selenium.webdriver import Keys
from studio import GUARDS, write_pack

pytest_plugins = ["page_fixtures"]

TALK = """\
criterion Hi concept TLK_HI required
criterion IsCoach who Coach
criterion IsNick who Nick
criterion Hurt health "<25"
criterion Men { IsCoach IsNick }
criterion HurtOrMan { Hurt Men } required
response Spotted
{
    scene "spot01.vcd" //Ammo here!
    scene "spot02.vcd" //Pills here!
}
response Anything { response Spotted
}
response Apart
{
    scene "apart01.vcd" //Here you go.
    scene "apart02.vcd" //Take the pills.
}
rule Offer
{
    criteria Hi
    response Apart
}
rule Spot
{
    criteria Hi HurtOrMan
    response Anything
}
"""


def test_the_chosen_rule_stays_when_others_come_before_it(page, gate, manifest):
    page.open(gate, "rules").click("hello_hurt")
    page.shows("hello_hurt", ".rule")
    for added in (1, 60):
        more = "".join(f"  bye{n}: {{concept: BYE, lines: Bye.}}\n" for n in range(added))
        manifest.write_text(GUARDS.replace("rules:\n", "rules:\n" + more))
        page.shows(f"pack.yaml:{24 + added}", ".rule")
        assert page.text(".rule h2") == "hello_hurt"
    manifest.write_text(GUARDS.replace("hello_hurt", "other"))
    page.shows("The pack no longer has that rule")


def test_a_search_shows_the_line_that_has_the_words_together_first(page, serve, tmp_path):
    (tmp_path / "talk.txt").write_text(TALK)
    page.open(serve(tmp_path / "talk.txt"), "rules").fill("Search the rules", "pills here")
    page.shows("Spot\nTLK_HI\nPills here! spot02.vcd", ".list li:first-child")
    page.shows("spot02.vcd", ".rule .found")
    assert "spot01" not in page.text(".rule .found")


def test_the_parts_of_a_criterion_are_shown_and_filled_in(page, serve, tmp_path):
    (tmp_path / "talk.txt").write_text(TALK)
    page.open(serve(tmp_path / "talk.txt"), "rules").click("Spot")
    page.shows("who == 'Nick'", ".rule")
    page.click("Test this rule")
    page.shows("spot0", "blockquote")
    assert page.value("Facts, one a line") == "health: 24\nwho: Coach"


def test_a_state_has_the_brains_exits_first_and_its_job_apart(page, server):
    page.open(server, "characters").click("soldier", "engage")
    page.shows("With no option eligible, it does the job shoot.")
    assert "Chooses among the tactics of its sheet, close_in." in page.text()
    assert page.text(".exits code").split("\n")[:2] == ["stunned", "failed"]
    page.click("→ stagger")
    page.shows("stays here", ".exits")
    page.click("→ combat")
    page.shows("Passes on at once")
    assert "stunned" not in page.text(".exits")


def test_a_sheet_says_whose_weight_is_inherited_and_leads_to_it(page, serve, tmp_path):
    text = (
        "format: 1\ntactics: {hide: {}, run: {}}\narchetypes:\n"
        "  thug: {tactics: {hide: 1, run: 3}}\n  boss: {extends: thug, tactics: {hide: 2}}\n"
    )
    manifest = write_pack(tmp_path, text)
    page.open(serve(tmp_path, "--edit"), "characters").shows("passed to 1")
    assert page.text(".inherited").split("\n") == ["3", "60%", "from thug"]
    page.click("from thug")
    page.shows("thug:", ".cm-activeLine")
    page.press(Keys.RIGHT * len("run: "), "1", Keys.CONTROL, "s")
    page.shows("Saved.")
    assert manifest.read_text() == text.replace("run: 3", "run: 13")
