// cuBLAS's routines for matrices with no structure, alone and in batches.
#include <algorithm>
#include <array>
#include <vector>

#include "library/cublas.h"

namespace warpglass::library::cublas {
namespace {
namespace general {

using Use = Operand::Use;
using R = const Routine&;

/// c = alpha·a·b + beta·c, for each member of a batch. b and c may be vectors.
struct Products {
  Stored a, b, c;
  Factor alpha, beta;
  Precision precision = Precision::Single;
  int count = 1;
  std::array<Batch, 3> batches{};

  Products& strided(int members, std::int64_t ofA, std::int64_t ofB, std::int64_t ofC) {
    if (members < 0) fail(InvalidValue, say("%1 is %2, and cannot be negative.", "batchCount", members));
    count = members;
    batches = {{{false, ofA}, {false, ofB}, {false, ofC}}};
    return *this;
  }

  Products& ofPointers(int members) {
    strided(members, 0, 0, 0);
    for (Batch& batch : batches) batch.ofPointers = true;
    return *this;
  }

  void operator()(Device& device) const {
    if (c.rows == 0 || c.columns == 0) return;
    const double scale = a.rows == 0 || a.columns == 0 ? 0 : alpha.on(device), old = beta.on(device);
    for (int index = 0; index < count; ++index) {
      const Matrix left = batches[0].member(a, index, device).scaledBy(scale, device);
      const Matrix right = batches[1].member(b, index, device).scaledBy(scale, device);
      const Matrix result = batches[2].member(c, index, device).updated(old, device);
      multiply(scale, left, right, old, result, precision, device.context());
      if (scale != 0) device.noteMultiplyAdds(1.0 * c.rows * c.columns * left.columns, a.type);
    }
  }
};

struct GemmShape {
  int transa, transb, m, n, k;
};

struct Given {
  Address address;
  int step;
};

Products gemm(R r, const GemmShape& shape, Address alpha, Given a, Given b, Address beta, Given c,
              std::optional<DataType> ofFactors = {}) {
  const bool transA = r.isTransposed(1, "transa", shape.transa), transB = r.isTransposed(2, "transb", shape.transb);
  r.requireSize(3, "m", shape.m);
  r.requireSize(4, "n", shape.n);
  r.requireSize(5, "k", shape.k);
  return {r.matrix(8, "A", a.address, shape.m, shape.k, a.step, transA),
          r.matrix(10, "B", b.address, shape.k, shape.n, b.step, transB),
          r.matrix(13, "C", c.address, shape.m, shape.n, c.step),
          r.factor("alpha", alpha, ofFactors.value_or(r.type())),
          r.factor("beta", beta, ofFactors.value_or(r.type())),
          precisionOf(r.type(), r.handle().allowsTf32())};
}

struct Computing {
  DataType type;
  bool tf32 = false;
};

/// From a cublasComputeType_t.
Computing computingOf(int code) {
  constexpr int kFirst = 64, kFastTf32 = 77;
  using enum DataType;
  static const std::map<int, DataType> known{{0, F16}, {1, F16},  {4, F32},  {5, F32},  {6, F64},  {7, F64}, {8, I32},
                                             {9, I32}, {10, F32}, {11, F32}, {13, F32}, {14, F32}, {15, F64}};
  const auto found = code >= kFirst ? known.find(code - kFirst) : known.end();
  if (found == known.end())
    fail(NotSupported, say("%1 is %2, which is no %3.", "computeType", code, "cublasComputeType_t"));
  return {found->second, code == kFastTf32};
}

bool cublasMultiplies(DataType computing, DataType in, DataType out) {
  using enum DataType;
  if (computing == I32) return in == I8 && out == I32;
  if (computing != F32) return in == computing && out == computing;
  return in != F64 && in != I32 && (out == F32 || (out == in && in != I8));
}

struct Typed {
  Address address;
  int type, step;
};

Products gemmEx(R r, const GemmShape& shape, Address alpha, Typed a, Typed b, Address beta, Typed c,
                Computing computing) {
  Products products =
      gemm(r, shape, alpha, {a.address, a.step}, {b.address, b.step}, beta, {c.address, c.step}, computing.type);
  const DataType in = products.a.type = typeOf(a.type), out = products.c.type = typeOf(c.type);
  products.b.type = typeOf(b.type);
  if (products.b.type != in || !cublasMultiplies(computing.type, in, out)) {
    fail(NotSupported, say("cuBLAS cannot multiply %1 by %2 into %3, computing in %4.", nameOf(in),
                           nameOf(products.b.type), nameOf(out), nameOf(computing.type)));
  }
  if (computing.type == DataType::I32 && (a.step % 4 != 0 || b.step % 4 != 0)) {
    fail(NotSupported, say("For i8, lda and ldb must be multiples of 4, not %1 and %2.", a.step, b.step));
  }
  products.precision = precisionOf(computing.type, computing.tf32 || r.handle().allowsTf32());
  return products;
}

Products gemv(R r, int trans, int m, int n, Address alpha, Given a, Given x, Address beta, Given y) {
  const bool transposed = r.isTransposed(1, "trans", trans);
  r.requireSize(2, "m", m);
  r.requireSize(3, "n", n);
  if (transposed) std::swap(m, n);
  // Unlike gemm, it leaves y alone when there are no terms.
  return {r.matrix(6, "A", a.address, m, n, a.step, transposed),
          r.vector(0, "x", x.address, n, x.step),
          r.vector(11, "y", y.address, n == 0 ? 0 : m, y.step),
          r.factor("alpha", alpha),
          r.factor("beta", beta),
          precisionOf(r.type())};
}

void ger(R r, int m, int n, Address alpha, Address x, int incx, Address y, int incy, Address a, int lda) {
  r.requireSize(1, "m", m);
  r.requireSize(2, "n", n);
  const Stored column = r.vector(5, "x", x, m, incx), row = r.vector(7, "y", y, n, incy);
  const Stored sum = r.matrix(9, "A", a, m, n, lda);
  r.enqueue([=, factor = r.factor("alpha", alpha)](Device& device) {
    const double scale = factor.on(device);
    if (scale == 0 || m == 0 || n == 0) return;
    const Matrix left = column.on(device, Use::Read), right = row.on(device, Use::Read).transposed();
    multiply(scale, left, right, 1, sum.on(device, Use::Update), Precision::Double, device.context());
  });
}

void geam(R r, int transa, int transb, int m, int n, Address alpha, Address a, int lda, Address beta, Address b,
          int ldb, Address c, int ldc) {
  const bool transA = r.isTransposed(1, "transa", transa), transB = r.isTransposed(2, "transb", transb);
  r.requireSize(3, "m", m);
  r.requireSize(4, "n", n);
  const Stored first = r.matrix(7, "A", a, m, n, lda, transA), second = r.matrix(10, "B", b, m, n, ldb, transB);
  const Stored sum = r.matrix(12, "C", c, m, n, ldc);
  for (const Stored& operand : {first, second}) {
    if (operand.address != c || (!operand.transposed && operand.step == ldc)) continue;
    fail(InvalidValue,
         say("C can be %1 itself only if that is not transposed and %2 equals ldc.", operand.name, operand.stepName));
  }
  r.enqueue([=, ofA = r.factor("alpha", alpha), ofB = r.factor("beta", beta)](Device& device) {
    const double scaleA = ofA.on(device), scaleB = ofB.on(device);
    const Matrix left = first.scaledBy(scaleA, device), right = second.scaledBy(scaleB, device);
    add(scaleA, left, scaleB, right, sum.on(device, Use::Write), device.context());
  });
}

void dgmm(R r, int side, int m, int n, Address a, int lda, Address x, int incx, Address c, int ldc) {
  const bool right = r.isRight(1, side);
  r.requireSize(2, "m", m);
  r.requireSize(3, "n", n);
  const Stored matrix = r.matrix(5, "A", a, m, n, lda), diagonal = r.vector(0, "x", x, right ? n : m, incx);
  r.enqueue([=, scaled = r.matrix(9, "C", c, m, n, ldc)](Device& device) {
    const Matrix from = matrix.on(device, Use::Read), scales = diagonal.on(device, Use::Read).transposed(right);
    const Matrix to = scaled.on(device, Use::Write);
    std::vector<double> factors;
    // The vector's step in the other direction is 0, so it reads as a matrix that repeats it.
    forEachRun(to, device.context(), [&](std::int64_t row, std::int64_t column, std::span<double> values) {
      factors.resize(values.size());
      from.load(row, column, values);
      scales.load(row, column, factors);
      std::ranges::transform(values, factors, values.begin(), std::multiplies{});
      to.store(row, column, values);
    });
  });
}

void addProducts(Routines& routines, const std::string& name, DataType type) {
  routines.add(
      type == DataType::F16 ? name : name + "_v2", type,
      [](R r, int ta, int tb, int m, int n, int k, Address alpha, Address a, int lda, Address b, int ldb, Address beta,
         Address c, int ldc) { r.enqueue(gemm(r, {ta, tb, m, n, k}, alpha, {a, lda}, {b, ldb}, beta, {c, ldc})); });
  routines.add(name + "Batched", type,
               [](R r, int ta, int tb, int m, int n, int k, Address alpha, Address a, int lda, Address b, int ldb,
                  Address beta, Address c, int ldc, int count) {
                 r.enqueue(gemm(r, {ta, tb, m, n, k}, alpha, {a, lda}, {b, ldb}, beta, {c, ldc}).ofPointers(count));
               });
  routines.add(
      name + "StridedBatched", type,
      [](R r, int ta, int tb, int m, int n, int k, Address alpha, Address a, int lda, std::int64_t strideA, Address b,
         int ldb, std::int64_t strideB, Address beta, Address c, int ldc, std::int64_t strideC, int count) {
        r.enqueue(gemm(r, {ta, tb, m, n, k}, alpha, {a, lda}, {b, ldb}, beta, {c, ldc})
                      .strided(count, strideA, strideB, strideC));
      });
}

/// The last argument of each is the algorithm, which changes no result.
void addMixedProducts(Routines& routines) {
  routines.add("SgemmEx", {},
               [](R r, int ta, int tb, int m, int n, int k, Address alpha, Address a, int aType, int lda, Address b,
                  int bType, int ldb, Address beta, Address c, int cType, int ldc) {
                 r.enqueue(gemmEx(r, {ta, tb, m, n, k}, alpha, {a, aType, lda}, {b, bType, ldb}, beta, {c, cType, ldc},
                                  {DataType::F32}));
               });
  routines.add("GemmEx", {},
               [](R r, int ta, int tb, int m, int n, int k, Address alpha, Address a, int aType, int lda, Address b,
                  int bType, int ldb, Address beta, Address c, int cType, int ldc, int computing, int) {
                 r.enqueue(gemmEx(r, {ta, tb, m, n, k}, alpha, {a, aType, lda}, {b, bType, ldb}, beta, {c, cType, ldc},
                                  computingOf(computing)));
               });
  routines.add("GemmBatchedEx", {},
               [](R r, int ta, int tb, int m, int n, int k, Address alpha, Address a, int aType, int lda, Address b,
                  int bType, int ldb, Address beta, Address c, int cType, int ldc, int count, int computing, int) {
                 r.enqueue(gemmEx(r, {ta, tb, m, n, k}, alpha, {a, aType, lda}, {b, bType, ldb}, beta, {c, cType, ldc},
                                  computingOf(computing))
                               .ofPointers(count));
               });
  routines.add("GemmStridedBatchedEx", {},
               [](R r, int ta, int tb, int m, int n, int k, Address alpha, Address a, int aType, int lda,
                  std::int64_t strideA, Address b, int bType, int ldb, std::int64_t strideB, Address beta, Address c,
                  int cType, int ldc, std::int64_t strideC, int count, int computing, int) {
                 r.enqueue(gemmEx(r, {ta, tb, m, n, k}, alpha, {a, aType, lda}, {b, bType, ldb}, beta, {c, cType, ldc},
                                  computingOf(computing))
                               .strided(count, strideA, strideB, strideC));
               });
}

void addVectorProducts(Routines& routines) {
  routines.addBoth("gemv_v2", [](R r, int trans, int m, int n, Address alpha, Address a, int lda, Address x, int incx,
                                 Address beta, Address y, int incy) {
    r.enqueue(gemv(r, trans, m, n, alpha, {a, lda}, {x, incx}, beta, {y, incy}));
  });
  routines.addBoth("gemvBatched", [](R r, int trans, int m, int n, Address alpha, Address a, int lda, Address x,
                                     int incx, Address beta, Address y, int incy, int count) {
    r.enqueue(gemv(r, trans, m, n, alpha, {a, lda}, {x, incx}, beta, {y, incy}).ofPointers(count));
  });
  routines.addBoth("gemvStridedBatched", [](R r, int trans, int m, int n, Address alpha, Address a, int lda,
                                            std::int64_t strideA, Address x, int incx, std::int64_t strideX,
                                            Address beta, Address y, int incy, std::int64_t strideY, int count) {
    r.enqueue(
        gemv(r, trans, m, n, alpha, {a, lda}, {x, incx}, beta, {y, incy}).strided(count, strideA, strideX, strideY));
  });
}

}  // namespace general
}  // namespace

void addGeneralRoutines(Routines& routines) {
  general::addProducts(routines, "Sgemm", DataType::F32);
  general::addProducts(routines, "Dgemm", DataType::F64);
  general::addProducts(routines, "Hgemm", DataType::F16);
  general::addMixedProducts(routines);
  general::addVectorProducts(routines);
  routines.addBoth("ger_v2", general::ger);
  routines.addBoth("geam", general::geam);
  routines.addBoth("dgmm", general::dgmm);
}

}  // namespace warpglass::library::cublas
