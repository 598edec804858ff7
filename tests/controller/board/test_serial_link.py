import pytest
import serial

from controller.board.drivers.linked import LinkDown
from controller.board.drivers.serial_link import open_port


@pytest.mark.parametrize(
    ("windows_error", "said"),
    [
        ("PermissionError(13, 'Zugriff verweigert', None, 5)", "in use. Close the other program"),
        (
            "FileNotFoundError(2, 'The system cannot find the file specified.', None, 2)",
            "No such file.*cable",
        ),
    ],
)
def test_windows_gives_its_cause_only_in_words(monkeypatch, windows_error, said):
    def refuse(name, *_, **__):  # As pyserial's serialwin32.py does.
        raise serial.SerialException(f"could not open port {name!r}: {windows_error}")

    monkeypatch.setattr(serial, "Serial", refuse)
    with pytest.raises(LinkDown, match=said):
        open_port("COM3")
