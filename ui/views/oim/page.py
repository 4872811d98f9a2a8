def show_oim() -> None:
    pass
