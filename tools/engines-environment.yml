# The SQL engines that `./dev check-ddl` starts.
name: apimeta-engines
channels: [conda-forge]
dependencies:
  - openjdk=17
  - pyspark=4.1.2
  - python=3.12
  - trino-server=434
