if __name__ == "__main__":
    # Imported here so that spawned workers, which import this module again, stay small.
    from rollnote.bot.cli import main

    main()
