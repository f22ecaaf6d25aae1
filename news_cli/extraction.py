import typer

commands = typer.Typer()
measures = typer.Typer()
