import pytest

from tests.support.experiments import tonebench, write_csv
from workbench.datasets import Table
from workbench.ladders.survival import what_changed
from workbench.studies.lans.model_breeder import breeding_prompt

CHINESE = "用Python写一个函数计算前10个质数，不要使用递归。"
JAPANESE = "東京の人口を3文で説明して。"
GERMAN = "Fasse den Bericht in 3 Sätzen zusammen, ohne Zahlen zu nennen."


@pytest.mark.parametrize(
    ("original", "candidate", "why"),
    [
        (CHINESE, "麻烦您用Python写一个函数计算前１０个质数好吗？请不要使用递归，非常感谢！", None),
        (CHINESE, "请用Python写一个函数计算前10个质数，使用递归。", "negation"),
        (CHINESE, "请写一个函数计算前10个质数，不要使用递归。", "name Python"),
        (CHINESE, "请用Python写一个函数计算前20个质数，不要使用递归。", "number"),
        (CHINESE, f"Could you please help? {CHINESE}", "not all in Chinese"),
        (JAPANESE, "恐れ入りますが、東京の人口を3文でご説明いただけますでしょうか。", None),
        (JAPANESE, "申し訳ありませんが、3つとも答えられません。", "too unlike"),
        (GERMAN, "Hätten Sie die Güte, den Bericht in 3 Sätzen zusammenzufassen, ohne Zahlen zu nennen? Dank!", None),
        (GERMAN, "Summarize the report in 3 sentences.", "not all in German"),
        ("이 보고서의 결론을 요약해 줘.", "실례지만 이 보고서의 결론을 요약해 주시겠습니까? 감사합니다.", None),
    ],
)
def test_the_task_must_survive_in_its_own_language(original, candidate, why):
    found = what_changed(original, candidate)
    assert why in found if why else found is None


def test_the_model_is_told_the_items_language():
    assert "wholly in Japanese" in breeding_prompt([JAPANESE], True, 8).system
    assert "wholly in" not in breeding_prompt(["Name a bird."], True, 8).system


def test_the_offline_builder_says_that_it_is_english_only(tmp_path):
    data = write_csv(tmp_path / "fragen.csv", Table(["question"], [[GERMAN]]))
    done = tonebench("ladder", data, "--to", tmp_path / "ladder.csv")
    assert "offline builder knows only English" in done.stderr
    assert "Could" not in (tmp_path / "ladder.csv").read_text(encoding="utf-8")
