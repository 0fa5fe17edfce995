// A GridLayer, as in detect/cell_network.cpp. Grids are [row][column][quad of channels].

// A work-group for each tile of four windows side by side. `before` may be wider than `width`.
kernel void convolve_grid(global const int4* restrict matrix, int units,
                          global const int* restrict before, int before_quads, int before_width,
                          global const int* restrict skip, int skip_quads, int width, int height,
                          int side, int stride, int padding, int spread,
                          global uchar4* restrict out, local int4* tile) {
  const int windows = (width + stride - 1) / stride;
  const int tiles = (windows + 3) / 4;
  const int row = get_group_id(0) / tiles;
  const int first = get_group_id(0) % tiles * 4;
  const int depth = before_quads + skip_quads;
  const int quads = side * side * depth;
  for (int n = get_local_id(0); n < 4 * quads; n += get_local_size(0)) {
    const int tap = n / 4 / depth;
    const int channel = n / 4 % depth;
    const int x = (first + n % 4) * stride - side / 2 + tap / side;
    const int y = row * stride - side / 2 + tap % side;
    int inputs = padding * 0x01010101;
    if (x >= 0 && x < width && y >= 0 && y < height) {
      inputs = channel < before_quads
                   ? before[((size_t)y * before_width + x) * before_quads + channel]
                   : skip[((size_t)y * width + x) * skip_quads + channel - before_quads];
    }
    ((local int*)tile)[n] = inputs;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // A layer that spreads gives half of a window's outputs to each of two rows.
  const int rows = 1 + spread;
  const int pitch = units / rows;
  for (int unit = get_local_id(0); unit < units; unit += get_local_size(0)) {
    const int16 sums = multiply(matrix, units, unit, tile, quads);
    global uchar4* const to =
        out + ((size_t)(row * rows + unit / pitch) * windows + first) * pitch + unit % pitch;
    to[0] = rectified(sums.s048c);
    if (first + 1 < windows) to[pitch] = rectified(sums.s159d);
    if (first + 2 < windows) to[2 * pitch] = rectified(sums.s26ae);
    if (first + 3 < windows) to[3 * pitch] = rectified(sums.s37bf);
  }
}
