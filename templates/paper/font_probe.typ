// Each character on a line of its own: see characters/paper/typesetting.py.
#import "common.typ": data, faces
#set document(date: datetime(year: 2000, month: 1, day: 1))
#set text(font: faces)
#data.characters.join("\n")
