# test_cluster needs Spark, and is run by on-spark.
diag_python_tests(spark test_job)
