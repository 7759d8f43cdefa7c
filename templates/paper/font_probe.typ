// Each character on a numbered line, to be read back: see characters/paper/typesetting.py.
#import "common.typ": data, faces
#set page(width: auto, height: auto)
#set text(font: faces)
#for (number, character) in data.characters.enumerate() {
  block(str(number) + ":" + box(character))
}
