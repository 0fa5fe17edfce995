// The passes of ImagePasses. Dimension 1 counts rows exactly, and dimension 0 may run past their
// end. Nothing is read or written beyond a row's last pixel.

#define ROW(image, y) ((image) + (size_t)(y) * image##_stride)

kernel void spread_bits(global const uchar* bits, int bits_stride, int width, int set_is_black,
                        global uchar* luma, int luma_stride) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width) return;
  ROW(luma, y)[x] = (ROW(bits, y)[x / 8] >> (7 - x % 8) & 1) == set_is_black ? 0 : 255;
}

int weigh(int3 weights, int3 colour) {
  const int3 terms = weights * colour;
  return terms.s0 + terms.s1 + terms.s2;
}

int3 colour_at(global const uchar* pixel, int blue_first) {
  return (int3)(pixel[blue_first ? 2 : 0], pixel[1], pixel[blue_first ? 0 : 2]);
}

// A work-item for each pair of pixels.
kernel void split_colour(global const uchar* pixels, int pixels_stride, int width, int channels,
                         int blue_first, global uchar* luma, int luma_stride, global uchar* blue,
                         int blue_stride, global uchar* red, int red_stride) {
  const int x = 2 * get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width) return;
  const int next = min(x + 1, width - 1);
  const int3 a = colour_at(ROW(pixels, y) + x * channels, blue_first);
  const int3 b = colour_at(ROW(pixels, y) + next * channels, blue_first);
  ROW(luma, y)[x] = (weigh((int3)(LUMA_WEIGHTS), a) + 64) >> 7;
  ROW(luma, y)[next] = (weigh((int3)(LUMA_WEIGHTS), b) + 64) >> 7;
  ROW(blue, y)[x / 2] = min(255, 128 + ((weigh((int3)(BLUE_WEIGHTS), a + b) + 128) >> 8));
  ROW(red, y)[x / 2] = min(255, 128 + ((weigh((int3)(RED_WEIGHTS), a + b) + 128) >> 8));
}

// A work-item for each cell. The three results have one stride.
kernel void summarise(global const uchar* grey, int grey_stride, int width, int height,
                      global uchar* darkest, global uchar* lightest, global uchar* ground,
                      int cells_stride) {
  const int left = get_global_id(0) * CELL_SIZE;
  const int top = get_global_id(1) * CELL_SIZE;
  if (left >= width) return;
  const int columns = min(CELL_SIZE, width - left);
  const int rows = min(CELL_SIZE, height - top);
  int low = 255, high = 0, lighter_sum = 0;
  for (int y = 0; y < rows; ++y) {
    int sum = 0;
    for (int x = 0; x < columns; ++x) {
      const int level = ROW(grey, top + y)[left + x];
      low = min(low, level);
      high = max(high, level);
      sum += level;
    }
    if (y == 0 || y == rows / 2) lighter_sum = max(lighter_sum, sum);
  }
  const size_t cell = get_global_id(1) * cells_stride + get_global_id(0);
  darkest[cell] = low;
  lightest[cell] = high;
  ground[cell] = columns == CELL_SIZE ? lighter_sum / CELL_SIZE : high;
}

// Each work-group counts its share of the rows in local memory, and adds that to `counts`.
kernel void histogram(global const uchar* grey, int grey_stride, int width, int height, int step,
                      global uint* counts) {
  local uint own[256];
  const int first = get_local_id(0);
  const int items = get_local_size(0);
  for (int level = first; level < 256; level += items) own[level] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int y = get_group_id(0) * step; y < height; y += get_num_groups(0) * step) {
    for (int x = first * step; x < width; x += items * step) atomic_inc(own + ROW(grey, y)[x]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int level = first; level < 256; level += items) {
    if (own[level] > 0) atomic_add(counts + level, own[level]);
  }
}

// This and the next have a work-item for each word of a Bitmap.
kernel void threshold(global const uchar* grey, int grey_stride, int width,
                      global const uchar* thresholds, int thresholds_stride, global ulong* bits,
                      int bits_stride) {
  const int word = get_global_id(0);
  const int y = get_global_id(1);
  if (word >= bits_stride) return;
  global const uchar* const levels = ROW(grey, y);
  global const uchar* const limits = ROW(thresholds, y / CELL_SIZE);
  ulong dark = 0;
  for (int x = word * 64; x < min(word * 64 + 64, width); ++x) {
    dark |= (ulong)(levels[x] < limits[x / CELL_SIZE]) << x % 64;
  }
  ROW(bits, y)[word] = dark;
}

ulong word_at(global const ulong* bits, int bits_stride, int word, int y) {
  const bool inside = word >= 0 && word < bits_stride && y >= 0 && y < (int)get_global_size(1);
  return inside ? ROW(bits, y)[word] : 0;
}

// One step of an erosion or a dilation: each pixel with the one that lies at (dx, dy) from it.
kernel void combine(global const ulong* bits, int bits_stride, int dx, int dy, int erode,
                    global ulong* out) {
  const int word = get_global_id(0);
  const int y = get_global_id(1);
  if (word >= bits_stride) return;
  const int from = word + (dx >> 6);
  const int shift = dx & 63;
  ulong other = word_at(bits, bits_stride, from, y + dy) >> shift;
  if (shift > 0) other |= word_at(bits, bits_stride, from + 1, y + dy) << (64 - shift);
  const ulong own = ROW(bits, y)[word];
  out[(size_t)y * bits_stride + word] = erode ? own & other : own | other;
}
