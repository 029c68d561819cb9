"""Labels a CSV or JSON-lines file, or a folder of them, on Apache Spark.

    spark-submit label.py INPUT OUTPUT --column z --noise normal:mean=0,sd=1 [--by depth] [--fdr 0.05]

Summaries merge exactly, so the labels are those that one process would give.
"""

import argparse
import itertools
import os
import re
import shlex
import subprocess
import tempfile

from pyspark import SparkContext, SparkFiles

# More than nullsift looks at to find a layout.
TOP_LINES = 1000
LAYOUT_OPTIONS = ["column", "by", "by-kind", "delimiter", "decimal"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("input")
parser.add_argument("output")
for name in [*LAYOUT_OPTIONS, "noise", "fdr"]:
    parser.add_argument(f"--{name}", dest=name, required=name in ("column", "noise"))
parser.add_argument("--partitions", type=int)
args = vars(parser.parse_args())


def flags(*names):
    return [f"--{name}={args[name]}" for name in names if args[name] is not None]


with SparkContext(appName="nullsift") as spark, tempfile.TemporaryDirectory() as folder:

    def ship(path):
        """Spark puts a file in each executor's working folder; local mode has no executors."""
        spark.addFile(path)
        name = os.path.basename(path)
        return SparkFiles.get(name) if re.match(r"local(\[|$)", spark.master) else name

    # Every partition is read like the table's first lines, so that none guesses a layout of its own.
    lines = spark.textFile(args["input"], args["partitions"])
    top = lines.take(TOP_LINES)
    with open(os.path.join(folder, "top.txt"), "w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in top)
    layout = ["--like", ship(file.name), *flags(*LAYOUT_OPTIONS)]

    # Give each partition of a CSV the header, so that each part of the output is a table of its own.
    if not top[0].lstrip().startswith("{"):
        header = top[0]
        lines = lines.filter(lambda line: line != header).mapPartitions(lambda rows: itertools.chain([header], rows))
        layout += ["--header", "1"]

    def pipe(command, *options):
        words = ["nullsift", command, "-", "--quiet", *layout, *options]
        # Without checkCode, a step that fails would give an empty partition and no error.
        return lines.pipe(shlex.join(words), env={"PATH": os.environ["PATH"]}, checkCode=True)

    # 1. Summarise each partition where it lies.
    summaries = pipe("summarize", *flags("noise")).collect()

    # 2. Merge the summaries and fit, on the driver.
    model = os.path.join(folder, "model.json")
    fit = ["nullsift", "fit", "--summaries", "-", "--out", model, *flags("fdr")]
    subprocess.run(fit, input="\n".join(summaries), text=True, check=True)

    # 3. Label each partition.
    pipe("classify", "--model", ship(model), *flags("fdr")).saveAsTextFile(args["output"])
