load_from:
  - python_module:
      module_name: news_assets.definitions
      location_name: contraste
