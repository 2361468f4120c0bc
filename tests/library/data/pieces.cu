// Routines that are computed in pieces, at sizes of several, against gemm. It prints the largest difference of each.
#include <cublas_v2.h>

#include <cmath>

#include "calls.h"

constexpr int n = 300;
constexpr auto N = CUBLAS_OP_N, T = CUBLAS_OP_T;
constexpr auto LOWER = CUBLAS_FILL_MODE_LOWER;

void compare(const double* left, const double* right, bool lowerOnly) {
  std::vector<double> a(n * n), b(n * n);
  cublasGetVector(n * n, sizeof(double), left, 1, a.data(), 1);
  cublasGetVector(n * n, sizeof(double), right, 1, b.data(), 1);
  double largest = 0;
  for (int i = 0; i < n * n; ++i) {
    if (!lowerOnly || i % n >= i / n) largest = std::fmax(largest, std::fabs(a[i] - b[i]));
  }
  printf("%.3f ", largest);
}

int main() {
  cublasHandle_t h;
  cublasCreate(&h);
  const double one = 1, two = 2, zero = 0;
  std::vector<double> host(n * n), triangle(n * n);
  for (int i = 0; i < n * n; ++i) {
    host[i] = i % 13 - 6;
    triangle[i] = i % n == i / n ? 2 * n : i % n > i / n ? i % 7 - 3 : 0;
  }
  double *a = onDevice(host), *l = onDevice(triangle), *c = onDevice(host), *d = onDevice(host), *s = onDevice(host);
  for (auto op : {N, T}) {
    cublasDsyrk(h, LOWER, op, n, n, &one, a, n, &two, c, n);
    cublasDgemm(h, op, op == N ? T : N, n, n, n, &one, a, n, a, n, &two, d, n);
    compare(c, d, true);
  }
  cublasDsyr2k(h, LOWER, T, n, n, &one, a, n, l, n, &zero, c, n);
  cublasDgemm(h, T, N, n, n, n, &one, a, n, l, n, &zero, d, n);
  cublasDgemm(h, T, N, n, n, n, &one, l, n, a, n, &one, d, n);
  compare(c, d, true);
  cublasDgeam(h, N, T, n, n, &one, l, n, &one, l, n, s, n);
  for (auto side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) {
    const auto product = [&](const double* square) {
      const bool left = side == CUBLAS_SIDE_LEFT;
      cublasDgemm(h, N, N, n, n, n, &one, left ? square : a, n, left ? a : square, n, &zero, d, n);
    };
    cublasDsymm(h, side, LOWER, n, n, &one, s, n, a, n, &zero, c, n);
    product(s), compare(c, d, false);
    cublasDtrmm(h, side, LOWER, N, CUBLAS_DIAG_NON_UNIT, n, n, &one, l, n, a, n, c, n);
    product(l), compare(c, d, false);
    cublasDtrsm(h, side, LOWER, N, CUBLAS_DIAG_NON_UNIT, n, n, &one, l, n, c, n);
    compare(c, a, false);
  }
  cublasDestroy(h);
  freeAll();
}
