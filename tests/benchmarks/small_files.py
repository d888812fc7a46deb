"""Small files that are made to take much time or memory, each read in a process of its own.

python -m tests.benchmarks.small_files [PART OF A NAME ...]
"""

import gzip
import io
import json
import resource
import subprocess
import sys
import zipfile

import xlsxwriter
from arro3 import core as arrow
from arro3.io import write_parquet

from tests.benchmarks.measuring import scratch
from tests.support.experiments import COMMAND

CAP = 2 * 10**9  # of address space, of which libraries reserve much that they never touch
ODS = (
    '<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
    'xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" '
    'xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:spreadsheet>'
    '<table:table table:name="A">{}</table:table></office:spreadsheet></office:body></office:document-content>'
)
SPEC = "dataset: a.csv\nmodels: []\n"
SAMPLE = '{"id":1,"scores":{"a":{"value":1}}},'


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def xlsx(rows, text="x", after=""):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed) as book:
        book.add_worksheet().write("A1", "placeholder")
    with zipfile.ZipFile(packed) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts["xl/sharedStrings.xml"] = parts["xl/sharedStrings.xml"].replace("placeholder", text)
    sheet = parts["xl/worksheets/sheet1.xml"].split("<sheetData>")[0]
    parts["xl/worksheets/sheet1.xml"] = f"{sheet}<sheetData>{rows}</sheetData>{after}</worksheet>"
    return zipped(parts)


def ods(rows, columns):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string"><text:p>ab</text:p>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-cell></table:table-row>'
    manifest = '<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"/>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": manifest, "content.xml": ODS.format(row)})


def parquet(cells, columns):
    column = arrow.Array(cells, arrow.DataType.string())
    packed = io.BytesIO()
    write_parquet(arrow.Table.from_pydict({f"c{n}": column for n in range(columns)}), packed, compression="zstd(3)")
    return packed.getvalue()


def header(columns):
    return ",".join(f"c{number}" for number in range(columns)) + "\n"


def aliases(first):
    lines = [f"a0: &a0 {first}"]
    lines += [f"a{depth}: &a{depth} [{', '.join([f'*a{depth - 1}'] * 9)}]" for depth in range(1, 12)]
    return "\n".join(lines)


DATASETS = {
    "blank lines.csv.gz": lambda: "a,b\n" + "\n" * 400_000_000,
    "fewer blank lines.csv.gz": lambda: "a,b\n" + " \n" * 3_900_000,
    "blank lines.csv": lambda: "a,b\n" + "\n" * 9_000_000,
    "commas.csv.gz": lambda: "," * 400_000_000,
    "fewer commas.csv.gz": lambda: "a,b\n" + "ab," * 3_900_000,
    "rows of commas.csv.gz": lambda: header(16_000) + ("a" + "," * 15_999 + "\n") * 240,
    "most rows.csv.gz": lambda: "id,question,answer,x\n" + "12,ab,=d,'f\n" * 999_000,
    "most columns.csv.gz": lambda: header(2000) + ("ab cd," * 1999 + "ab\n") * 1990,
    "ragged.csv": lambda: header(2000) + "a\n" * 200_000,
    "wide letters.csv.gz": lambda: "question,answer\r\n😊,a\r\n" + ("a " * 450_000 + ",b\r\n") * 55,
    "quotation marks.csv.gz": lambda: "a,b\n" + '"' * 49_000_000,
    "badly quoted.tsv.gz": lambda: "a\tb\n" + '"a" b\tc\n' * 999_000,
    "old encoding.csv.gz": lambda: ("question;answer\n" + ("Où est le café " * 100 + ";là\n") * 32_000).encode(
        "cp1252"
    ),
    "lists in cells.csv.gz": lambda: "question,options,answer\n" + f'Why?,"[{"[[[[[[[[]]]]]]]]," * 55_000}1]",A\n' * 50,
    "nested.json.gz": lambda: "[" * 200_000_000 + "]" * 200_000_000,
    "empty lists.json.gz": lambda: '[{"a":[' + "[]," * 16_000_000 + "1]}]",
    "fewer lists.jsonl.gz": lambda: ('{"a":' + "[" * 90 + "]" * 90 + "}\n") * 43_000,
    "decimals.jsonl.gz": lambda: ('{"a":[' + "1.5," * 1000 + "1]}\n") * 3900,
    "comments.json.gz": lambda: "#\n" * 24_000_000 + "[1,]",
    "open text.json.gz": lambda: '[1,] "' + '\\"' * 3_000_000,
    "different keys.jsonl": lambda: "".join(f'{{"key{number}": 1}}\n' for number in range(20_000)),
    "sparse keys.jsonl": lambda: "".join(f'{{"key{number % 2000}": 1}}\n' for number in range(500_000)),
    "repeated text.xlsx": lambda: xlsx('<row><c t="s"><v>0</v></c></row>' * 500_000, "a " * 400_000),
    "many cells.xlsx": lambda: xlsx(("<row>" + "<c><v>1</v></c>" * 1000 + "</row>") * 15_000),
    "repeated cells.ods": lambda: ods(1_000_000, 1000),
    "fewer repeated cells.ods": lambda: ods(2000, 1900),
    "repeated text.parquet": lambda: parquet(["a " * 400_000] * 1000, 50),
    "many cells.parquet": lambda: parquet(["ab"] * 1_000_000, 4),
}
RESULTS = {
    "samples.json.gz": lambda: '{"eval":{},"samples":[' + SAMPLE * 390_000 + '{"id":2}]}',
    "fewer samples.json.gz": lambda: '{"eval":{},"samples":[' + SAMPLE * 79_000 + '{"id":2}]}',
    "bad messages.json.gz": lambda: '{"eval":{},"samples":[{"id":1,"messages":[' + "1," * 3_900_000 + "1]}]}",
    "messages.json.gz": lambda: '{"eval":{},"samples":[{"id":1,"messages":[' + "{}," * 1_900_000 + "{}]}]}",
    "results.json.gz": lambda: '{"evalId":1,"results":[' + '{"success":true},' * 79_000 + '{"success":true}]}',
    "lists.eval": lambda: zipped({"header.json": '{"eval":{"a":[' + "[]," * 16_000_000 + "1]}}"}),
    "variants.csv": lambda: "item,variant,score\n" + "".join(f"{n % 2},v{n // 2},1\n" for n in range(30_000)),
    "models.csv": lambda: "item,variant,model,score\n" + "".join(f"1,v{n % 2},m{n // 2},1\n" for n in range(30_000)),
    "groups.csv": lambda: (
        "item,variant,group,score\n" + "".join(f"{n // 2},v{n % 2},g{n // 4},{n % 3 % 2}\n" for n in range(20_000))
    ),
    "scores.jsonl": lambda: "".join(
        json.dumps({"item": n, "variant": "a", "scores": {f"s{n}": 1}}) + "\n" for n in range(8000)
    ),
}
EXPERIMENTS = {
    "long list.yaml": lambda: "- a\n" * 2_250_000,
    "long text.yaml": lambda: SPEC + "system: |\n" + "  a b\n" * 1_500_000,
    "wrong variants.yaml": lambda: (
        SPEC + f"a: &a {{{', '.join(f'k{n}: 1' for n in range(1000))}}}\nvariants: [{'*a,' * 490}]"
    ),
    "nested.yaml": lambda: "[" * 9_000_000,
    "aliases.yaml": lambda: aliases("[a]"),
    "escapes.yaml": lambda: 'name: "' + "\\ud83d" * 1_500_000 + '"',
    "old encoding.yaml": lambda: ("name: " + "café crème " * 850_000).encode("cp1252"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (25, 25))


def report(command, path):
    """A process in between starts the command, so that the figures are of that command alone."""
    print(f"{path.name:28}{path.stat().st_size / 1000:7,.0f} kB", end="", flush=True)
    subprocess.run([sys.executable, "-m", __spec__.name, "--measure", command, path], check=True)


def measure(arguments):
    ended = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, preexec_fn=capped, check=False)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    outcome = ended.stderr.strip()[-150:] if ended.returncode else "read"
    print(f"{used.ru_utime + used.ru_stime:6.1f} s{used.ru_maxrss / 1000:6.0f} MB  {outcome or ended.returncode}")


if __name__ == "__main__" and sys.argv[1:2] == ["--measure"]:
    measure(sys.argv[2:])
elif __name__ == "__main__":
    with scratch() as folder:
        for command, files in {"inspect": DATASETS, "analyze": RESULTS, "run": EXPERIMENTS}.items():
            for name, make in files.items():
                if sys.argv[1:] and not any(part in name for part in sys.argv[1:]):
                    continue
                content = make()
                data = content if isinstance(content, bytes) else content.encode()
                (folder / name).write_bytes(gzip.compress(data, 6) if name.endswith(".gz") else data)
                del content, data
                report(command, folder / name)
