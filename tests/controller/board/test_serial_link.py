import pytest
import serial

from controller.board.drivers import serial_link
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


def opened_among(monkeypatch, *moments):
    """The port that is opened at each attempt, given those that look like an Arduino then."""
    link, opened = serial_link.SerialLink(), []
    monkeypatch.setattr(serial_link, "open_port", opened.append)
    for ports in moments:
        monkeypatch.setattr(serial_link, "arduino_ports", ports.split)
        try:
            link.open()
        except LinkDown as down:
            assert "Unplug it" in str(down)
            opened.append(None)
    return opened


def test_a_printer_beside_the_arduino_is_never_opened(monkeypatch):
    moments = [
        "a printer",
        "a printer",
        "printer",
        "b printer",
        "b printer",
        "printer",
        "printer",
        "a printer",
    ]
    assert opened_among(monkeypatch, *moments) == [None, None, None, "b", "b", None, None, "a"]
