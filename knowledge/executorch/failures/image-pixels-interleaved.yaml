id: image-pixels-interleaved
title: The app writes an image pixel by pixel, and the model takes it channel by channel
kind: usage
area: runtime
# The pasted code shows the cause.
basis: certain

patterns:
  - symptom: wrong-output
    match: '(?:\+\+\][ ]*=|\.put(?:Float)?\(|\.append\()[^\n;]*(?:\bred\b|(?:shr|>>)[ ]*16)[^\n;]*[;\n]\s*\w+(?:\[\w+\+\+\][ ]*=|\.put(?:Float)?\(|\.append\()[^\n;]*(?:\bgreen\b|(?:shr|>>)[ ]*8)'
    with: ['(?:longArrayOf\(|long\[\][ ]*\{|shape:[ ]*\[)[ ]*1L?,[ ]*3L?,']
    # A channels-last export does take the pixels in this order.
    unless: ['channels_last|CHANNELS_LAST']

cause: |
  The app writes red, green and blue for each pixel in turn, and the tensor's shape says that the channels come first.
  The model therefore sees a scrambled picture.

steps:
  - do: 'Write all the red values, then all the green, then all the blue: channel `c` of pixel `i` goes to index `c * width * height + i`. Scale the values as your Python code does, too. For a torchvision model that is `(value / 255 - mean) / std`.'

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md#numerical-accuracy-issues

examples:
  match:
    - |
      The predictions are wrong in my Android app.
      ```
      buffer.put((pixel shr 16 and 255) / 255f)
      buffer.put((pixel shr 8 and 255) / 255f)
      Tensor.fromBlob(buffer, longArrayOf(1, 3, h, w))
      ```
  no_match:
    - |
      The predictions are wrong in my Android app.
      ```
      data[i] = Color.red(pixel) / 255f
      data[area + i] = Color.green(pixel) / 255f
      Tensor.fromBlob(data, longArrayOf(1, 3, h, w))
      ```
