# Node.js, for what comes from npm: the corpus of public documents.
name: apimeta-node
channels: [conda-forge]
dependencies:
  - nodejs=26.10.0
