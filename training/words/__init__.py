"""Makes the word model, which reads the names over a sheet's columns. The recipe is in docs/model.md."""
