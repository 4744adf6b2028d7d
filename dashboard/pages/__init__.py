"""The Streamlit pages, one a module, each with a `show` function."""
