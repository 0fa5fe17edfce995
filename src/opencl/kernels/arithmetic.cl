// The fixed-point arithmetic of kernels/simd/pointwise.hpp, on four values at a time. They have 16
// bits, and are held in 32. Names in capitals come from source.cpp.

// Built-in functions are given vectors only: Oclgrind misreads a scalar beside them.
int4 clamped(int4 v, int low, int high) { return clamp(v, (int4)low, (int4)high); }

int4 saturated(int4 v) { return clamped(v, SHRT_MIN, SHRT_MAX); }

int4 multiply_q15(int4 a, int4 b) { return (a * b + (1 << 14)) >> 15; }

// By selection, since a GPU serves differing addresses of a constant table one after another.
int4 look_up(int8 table, int4 entry) {
  const int4 odd = (entry & 1) != 0;
  const int4 second = (entry & 2) != 0;
  const int4 low = select(select((int4)table.s0, (int4)table.s1, odd),
                          select((int4)table.s2, (int4)table.s3, odd), second);
  const int4 high = select(select((int4)table.s4, (int4)table.s5, odd),
                           select((int4)table.s6, (int4)table.s7, odd), second);
  return select(low, high, (entry & 4) != 0);
}

int4 tanh_of(int4 x) {
  const int4 sign = x >> 15;
  const int4 size = x ^ sign;
  const int4 piece = size >> 12;
  const int4 within = as_int4(as_uint4(size) << 19) >> 16;
  int4 y = multiply_q15(look_up((int8)(TANH_SQUARE), piece), within);
  y = multiply_q15(y + look_up((int8)(TANH_LINEAR), piece), within);
  return (y + look_up((int8)(TANH_CONSTANT), piece)) ^ sign;
}

int4 sigmoid_of(int4 x) { return (tanh_of(x) >> 1) + (1 << 14); }

uchar4 to_activation(int4 q15) {
  return convert_uchar4(multiply_q15(q15, ACTIVATION_ONE) + ACTIVATION_ZERO);
}

uchar4 rectified(int4 sums) {
  const int4 level = clamped(sums, 0, 2 << RECTIFIER_BITS);
  return convert_uchar4(multiply_q15(level, ACTIVATION_ONE << (15 - RECTIFIER_BITS)) +
                        RECTIFIED_ZERO);
}

// The sum of the products of four signed bytes, added to `sum`. Activations have seven bits, so
// they can be taken as signed. If a driver refuses a branch, option_sets_for() offers the next.
#if defined(DOT_NVIDIA)
#define HAVE_DOT
int add_dot(int a, int b, int sum) {
  __asm__("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
  return sum;
}
#elif defined(DOT_KHRONOS)
#define HAVE_DOT
int add_dot(int a, int b, int sum) { return sum + dot(as_char4(a), as_char4(b)); }
#elif defined(DOT_AMD)
#define HAVE_DOT
int add_dot(int a, int b, int sum) { return __builtin_amdgcn_sdot4(a, b, sum, false); }
#elif defined(DOT_AMD_GFX11)
#define HAVE_DOT
int add_dot(int a, int b, int sum) { return __builtin_amdgcn_sudot4(true, a, true, b, sum, false); }
#elif defined(DOT_ARM)
#define HAVE_DOT
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_accumulate_int8 : enable
int add_dot(int a, int b, int sum) { return arm_dot_acc(as_char4(a), as_char4(b), sum); }
#endif

// The same for one quad of weights and each of four quads of activations.
int4 add_dots(int weights, int4 inputs, int4 sums) {
#ifdef HAVE_DOT
  return (int4)(add_dot(weights, inputs.s0, sums.s0), add_dot(weights, inputs.s1, sums.s1),
                add_dot(weights, inputs.s2, sums.s2), add_dot(weights, inputs.s3, sums.s3));
#else
#pragma unroll
  for (int bit = 0; bit < 32; bit += 8) {
    sums += (as_int(as_uint(weights) << (24 - bit)) >> 24) * (inputs >> bit & 127);
  }
  return sums;
#endif
}
