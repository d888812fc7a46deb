"""Plain pictures, made on the spot."""

import io

import PIL.Image


def picture(size=(40, 20), colour="teal", kind="PNG", mode="RGB", **more):
    file = io.BytesIO()
    PIL.Image.new(mode, size, colour).save(file, kind, **more)
    return file.getvalue()
