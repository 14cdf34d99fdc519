# The manifest of `apimeta inventory`.
version: 1
title: Example APIs
apis:
  - {spec: shop.yaml, owner: storefront, system: example.com}
  - {spec: billing.yaml, owner: finance}
  - {spec: support.yaml, owner: customer-care}
  - {spec: tracker.yaml, owner: platform}
