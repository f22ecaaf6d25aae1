import typer

measures = typer.Typer()
