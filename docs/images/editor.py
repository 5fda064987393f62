"""Takes editor.png, beside this file: `python docs/images/editor.py`, after `kakiwake setup`."""

import kakiwake.model.runtime  # noqa: F401  (before Qt, as in the program)

# isort: split
import os
import tempfile
from pathlib import Path

from PySide6.QtGui import QPainter

from kakiwake.dictionary.store import DATABASE_NAME
from kakiwake.folders import prepared_path
from kakiwake.model.store import MODEL_FOLDER
from kakiwake_desktop.app import Application, end_process
from kakiwake_desktop.benchmark.waiting import handle_events_for
from kakiwake_desktop.settings import SettingsStore

CHAPTERS = {
    "第1章.txt": """第1章　町の図書館

　駅前の図書館が新しくなると聞いて、私は初めてその扉を押した。
　手続きは以外と簡単だった。
　昔から町の歴史に感心があるので、まず郷土資料の棚へ向かった。

　棚には、古い地図や写真がきれいに並んでいた。司書の女性が、閲覧の仕方をていねいに教えてくれた。

　窓の外では、子どもたちが笑いながら坂を下っていく。私は椅子に腰を下ろし、最初の一冊を開いた。

　ページをめくるたびに、知らない町が顔を出した。川は今より広く、橋は一本しかなかった。

　気がつくと、閉館の時間をを過ぎていた。
""",
    "第2章.txt": "第2章　古い地図\n\n　翌朝、体重を図ってから家を出た。\n",
    "第3章.txt": "第3章　橋の名前\n\n　橋のたもとに、小さな石碑が立っていた。\n",
}


def take_picture(home: Path) -> None:
    for name in (MODEL_FOLDER, DATABASE_NAME):
        (home / name).symlink_to(prepared_path(name))
    (work := home / "図書館の話").mkdir()
    for name, text in CHAPTERS.items():
        (work / name).write_text(text, "utf-8")
    os.environ.update(KAKIWAKE_HOME=str(home), QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.5")
    SettingsStore().update(language="ja", theme="light")
    app = Application()
    window = app.window
    window.begin([work])
    window.resize(1280, 780)
    documents = window.shelf.in_view
    while not window.shelf.complete or any(
        each.buffer.checked.share_checked() < 1 for each in documents()
    ):
        if window.service.problem:
            raise SystemExit(window.service.problem)
        handle_events_for(0.1)
    tab = window.tabs.front
    mark = next(each for each in tab.buffer.marks() if each.finding.word == "感心")
    tab.view.reveal(*mark.span)
    window.explainer.look_up(mark.place)
    handle_events_for(3)
    window.hover.show_card(mark)
    picture, row = window.grab(), tab.view.global_box(mark.span).bottomLeft()
    with QPainter(picture) as painter:
        corner = window.mapFromGlobal(row)
        painter.drawPixmap(corner.x() - 140, corner.y() + 1, window.hover.card.grab())
    picture.save(str(Path(__file__).with_suffix(".png")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        take_picture(Path(folder))
    end_process(0)
