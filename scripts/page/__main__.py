from scripts.page.files import COMPRESSION, FOLDER, pictures, texts

for stale in FOLDER.iterdir():
    stale.unlink()
for name, text in texts().items():
    (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
for name, picture in pictures().items():
    picture.save(FOLDER / name, **COMPRESSION)
