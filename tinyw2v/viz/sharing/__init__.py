"""Who shares which array: the diagram (`draw`) and the recording (`record`).

Four words are used throughout. Take this call:

    W = np.zeros((2, 2))
    draw(params=[W, W], row=W[0])

- A key is a number that stands for one object. Here the list has the key 1, the row
  has 2, and W has 3. W is found twice, but it is one object, so it has one key.
- A holder is anything that can hold an array: a list, a dict or an object. The
  variables are a holder too, with the key ROOT, which is 0.
- A slot is one place in a holder, written as the holder's key and a label. The slots
  (1, "[0]") and (1, "[1]") both hold key 3, and (ROOT, "row") holds key 2. Each slot
  that holds an array becomes an arrow.
- A block is a group of arrays whose memory lies in one range of addresses. W and the
  row are one block, and W is the row's owner.

The work has three stages. `diagram` leads through them for `draw`. For `record`,
`recorder` does the first, and `trace` leads through the other two.

1. The facts: what is true of memory, whatever a picture has room for.
   `observer`    takes one look at the live objects
   `facts`       is what one look gives
   `walker`      finds which slot of which holder holds what
   `contents`    reads one object, and says which `Form` it has
   `tensors`     does that for PyTorch's objects
   `places`      says where an array lies in memory
   `owners`      finds the blocks, and the owner of each view
   `recorder`    runs a function, and takes a look after each line
   `following`   says which calls the recorder goes into
   `variables`   gives the names from which each look starts
   `position`    finds the statement that is running
   `changes`     compares two looks

2. The scene: what to show, and what to call it. This stage only reads the facts, so
   cutting and naming can cause no event.
   `names`       gives each key a name, such as params[0]
   `captions`    puts a change into words
   `boxes`       makes the rows of each holder's box
   `composer`    chooses the boxes and arrays that fit
   `scene`       is what the composer gives
   `storyboard`  makes a scene and a caption for each step of a recording

3. The picture.
   `colours`     gives one colour to arrays that share memory
   `labels`      writes each box as a table for Graphviz
   `layout`      hands the scenes to Graphviz
   `listing`     chooses the lines of source that stand beside a step
"""
