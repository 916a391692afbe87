"""Pixels on their way to OpenGL. Row 0 of every texture here is the top."""

import ctypes

from PIL.Image import Image
from pyglet import gl
from pyglet.image import Texture


def new_texture(width: int, height: int, *, grey: bool = False, smooth: bool = False) -> Texture:
    """Reads as zero outside its edges."""
    blend = gl.GL_LINEAR if smooth else gl.GL_NEAREST
    internal, layout = (gl.GL_R8, gl.GL_RED) if grey else (gl.GL_RGBA8, gl.GL_RGBA)
    texture = Texture.create(
        width, height, gl.GL_TEXTURE_2D, internal, blend, blend, layout, blank_data=False
    )
    for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_CLAMP_TO_BORDER if smooth else gl.GL_CLAMP_TO_EDGE)
    return texture


def upload(
    texture: Texture, x: int, y: int, width: int, height: int, pixels: bytes, *, grey: bool = False
) -> None:
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture.id)
    gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
    layout = gl.GL_RED if grey else gl.GL_RGBA
    gl.glTexSubImage2D(
        gl.GL_TEXTURE_2D, 0, x, y, width, height, layout, gl.GL_UNSIGNED_BYTE, ctypes.c_char_p(pixels)
    )


def upload_image(texture: Texture, x: int, y: int, image: Image) -> None:
    """With alpha multiplied in, so that edges blend without a dark fringe."""
    upload(texture, x, y, *image.size, image.convert("RGBA").convert("RGBa").tobytes())
