"""Labels a CSV file, or a folder of them, on Apache Spark.

    spark-submit label.py INPUT OUTPUT --column z --noise normal:mean=0,sd=1 [--fdr 0.05]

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

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("input")
parser.add_argument("output")
parser.add_argument("--column", required=True)
parser.add_argument("--noise", required=True)
parser.add_argument("--fdr")
parser.add_argument("--partitions", type=int)
args = parser.parse_args()

with SparkContext(appName="nullsift") as spark, tempfile.TemporaryDirectory() as folder:
    # Give each partition the header, so that each is a table of its own.
    lines = spark.textFile(args.input, args.partitions)
    header = lines.first()
    tables = lines.filter(lambda line: line != header).mapPartitions(lambda rows: itertools.chain([header], rows))

    def pipe(command, *options):
        words = ["nullsift", command, "-", "--header", "1", "--column", args.column, "--quiet", *options]
        # Without checkCode, a step that fails would give an empty partition and no error.
        return tables.pipe(shlex.join(words), env={"PATH": os.environ["PATH"]}, checkCode=True)

    # 1. Summarise each partition where it lies.
    summaries = pipe("summarize", "--noise", args.noise).collect()

    # 2. Merge the summaries and fit, on the driver.
    rule = ["--fdr", args.fdr] if args.fdr else []
    model = os.path.join(folder, "model.json")
    fit = ["nullsift", "fit", "--summaries", "-", "--out", model, *rule]
    subprocess.run(fit, input="\n".join(summaries), text=True, check=True)

    # 3. Label each partition. Spark puts the model in each executor's working folder; local mode has no executors.
    spark.addFile(model)
    shipped = SparkFiles.get("model.json") if re.match(r"local(\[|$)", spark.master) else "model.json"
    pipe("classify", "--model", shipped, *rule).saveAsTextFile(args.output)
