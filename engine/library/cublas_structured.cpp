// cuBLAS's routines for symmetric and triangular matrices, which OpenBLAS has with the same arguments.
#include <cblas.h>

#include <algorithm>

#include "core/parallel.h"
#include "library/cublas.h"

namespace warpglass::library::cublas {
namespace {
namespace structured {

using Use = Operand::Use;
using R = const Routine&;

/// Becomes the pointer that OpenBLAS takes, in either precision.
struct Start {
  std::byte* bytes;
  template <class Real>
  operator Real*() const {
    return reinterpret_cast<Real*>(bytes);
  }
};

Start startOf(const Stored& stored, Device& device, Use use) { return {stored.start(device, use)}; }

template <class Single, class Double, class... Argument>
void callBlas(DataType type, Single single, Double twice, Argument... argument) {
  type == DataType::F32 ? single(CblasColMajor, argument...) : twice(CblasColMajor, argument...);
}

CBLAS_UPLO fillOf(R r, int number, int fill) { return r.isUpper(number, fill) ? CblasUpper : CblasLower; }
CBLAS_SIDE sideOf(R r, int side) { return r.isRight(1, side) ? CblasRight : CblasLeft; }
CBLAS_TRANSPOSE operationOf(R r, int number, int trans) {
  return r.isTransposed(number, "trans", trans) ? CblasTrans : CblasNoTrans;
}

/// Its three settings are arguments from `number` on.
struct Triangle {
  Triangle(R r, int number, int uplo, int trans, int diag)
      : fill(fillOf(r, number, uplo)),
        operation(operationOf(r, number + 1, trans)),
        diagonal(r.isUnit(number + 2, diag) ? CblasUnit : CblasNonUnit) {}

  CBLAS_UPLO fill;
  CBLAS_TRANSPOSE operation;
  CBLAS_DIAG diagonal;
};

void symv(R r, int uplo, int n, Address alpha, Address a, int lda, Address x, int incx, Address beta, Address y,
          int incy) {
  const CBLAS_UPLO fill = fillOf(r, 1, uplo);
  r.requireSize(2, "n", n);
  const Stored matrix = r.matrix(5, "A", a, n, n, lda), in = r.vector(7, "x", x, n, incx),
               out = r.vector(10, "y", y, n, incy);
  r.enqueue([=, scale = r.factor("alpha", alpha), old = r.factor("beta", beta)](Device& device) {
    // OpenBLAS may keep a NaN that beta = 0 should clear.
    const double kept = old.on(device);
    const Matrix result = out.updated(kept, device);
    add(kept, result, 0, {}, result, device.context());
    callBlas(out.type, cblas_ssymv, cblas_dsymv, fill, n, scale.on(device), startOf(matrix, device, Use::ReadPart), lda,
             startOf(in, device, Use::Read), incx, 1, startOf(out, device, Use::UpdatePart), incy);
  });
}

void syr(R r, int uplo, int n, Address alpha, Address x, int incx, Address a, int lda) {
  const CBLAS_UPLO fill = fillOf(r, 1, uplo);
  r.requireSize(2, "n", n);
  const Stored in = r.vector(5, "x", x, n, incx), matrix = r.matrix(7, "A", a, n, n, lda);
  r.enqueue([=, scale = r.factor("alpha", alpha)](Device& device) {
    callBlas(in.type, cblas_ssyr, cblas_dsyr, fill, n, scale.on(device), startOf(in, device, Use::Read), incx,
             startOf(matrix, device, Use::UpdatePart), lda);
  });
}

void syr2(R r, int uplo, int n, Address alpha, Address x, int incx, Address y, int incy, Address a, int lda) {
  const CBLAS_UPLO fill = fillOf(r, 1, uplo);
  r.requireSize(2, "n", n);
  const Stored first = r.vector(5, "x", x, n, incx), second = r.vector(7, "y", y, n, incy),
               matrix = r.matrix(9, "A", a, n, n, lda);
  r.enqueue([=, scale = r.factor("alpha", alpha)](Device& device) {
    callBlas(first.type, cblas_ssyr2, cblas_dsyr2, fill, n, scale.on(device), startOf(first, device, Use::Read), incx,
             startOf(second, device, Use::Read), incy, startOf(matrix, device, Use::UpdatePart), lda);
  });
}

/// trmv or trsv.
template <class Single, class Double>
auto triangleAndVector(Single single, Double twice) {
  return [=](R r, int uplo, int trans, int diag, int n, Address a, int lda, Address x, int incx) {
    const Triangle shape(r, 1, uplo, trans, diag);
    r.requireSize(4, "n", n);
    const Stored matrix = r.matrix(6, "A", a, n, n, lda), both = r.vector(8, "x", x, n, incx);
    r.enqueue([=](Device& device) {
      callBlas(both.type, single, twice, shape.fill, shape.operation, shape.diagonal, n,
               startOf(matrix, device, Use::ReadPart), lda, startOf(both, device, Use::Update), incx);
    });
  };
}

/// Where a square matrix stands to one side of another, that one's columns (or rows) are independent. Taking some at a
/// time spreads them over the cores, and lets Stop in. Calls `visit(row, column, rows, columns)`.
template <class Visit>
void inStrips(CBLAS_SIDE side, int m, int n, const Context& context, const Visit& visit) {
  if (m == 0 || n == 0) return;
  parallelFor(side == CblasLeft ? n : m, 128, [&](std::int64_t begin, std::int64_t end) {
    context.throwIfStopped();
    const auto count = static_cast<int>(end - begin);
    side == CblasLeft ? visit(0, begin, m, count) : visit(begin, 0, count, n);
  });
}

void symm(R r, int hand, int uplo, int m, int n, Address alpha, Address a, int lda, Address b, int ldb, Address beta,
          Address c, int ldc) {
  const CBLAS_SIDE side = sideOf(r, hand);
  const CBLAS_UPLO fill = fillOf(r, 2, uplo);
  r.requireSize(3, "m", m);
  r.requireSize(4, "n", n);
  const int order = side == CblasLeft ? m : n;
  const Stored square = r.matrix(7, "A", a, order, order, lda), other = r.matrix(9, "B", b, m, n, ldb),
               out = r.matrix(12, "C", c, m, n, ldc);
  r.enqueue([=, ofProduct = r.factor("alpha", alpha), ofOld = r.factor("beta", beta)](Device& device) {
    const double scale = ofProduct.on(device), old = ofOld.on(device);
    const Start symmetric = startOf(square, device, Use::ReadPart);
    const Matrix from = other.on(device, Use::Read), to = out.updated(old, device);
    device.noteMultiplyAdds(1.0 * m * n * order, out.type);
    inStrips(side, m, n, device.context(), [&](std::int64_t row, std::int64_t column, int rows, int columns) {
      callBlas(out.type, cblas_ssymm, cblas_dsymm, side, fill, rows, columns, scale, symmetric, lda,
               Start{from.at(row, column)}, ldb, old, Start{to.at(row, column)}, ldc);
    });
  });
}

/// Takes the terms of a sum some at a time, which lets Stop in. Calls `visit(first, count, beta)` at least once.
template <class Visit>
void byTerms(int terms, double beta, const Context& context, const Visit& visit) {
  constexpr std::int64_t kAtOnce = 128;
  for (std::int64_t first = 0; first == 0 || first < terms; first += kAtOnce) {
    context.throwIfStopped();
    visit(first, static_cast<int>(std::min(kAtOnce, terms - first)), first == 0 ? beta : 1);
  }
}

void syrk(R r, int uplo, int trans, int n, int k, Address alpha, Address a, int lda, Address beta, Address c, int ldc) {
  const CBLAS_UPLO fill = fillOf(r, 1, uplo);
  const CBLAS_TRANSPOSE operation = operationOf(r, 2, trans);
  r.requireSize(3, "n", n);
  r.requireSize(4, "k", k);
  const Stored in = r.matrix(7, "A", a, n, k, lda, operation == CblasTrans), out = r.matrix(10, "C", c, n, n, ldc);
  r.enqueue([=, scale = r.factor("alpha", alpha), old = r.factor("beta", beta)](Device& device) {
    device.noteMultiplyAdds(0.5 * n * n * k, in.type);
    const Matrix from = in.on(device, Use::Read);
    const Start to = startOf(out, device, Use::UpdatePart);
    const double factor = scale.on(device);
    byTerms(n == 0 ? 0 : k, old.on(device), device.context(), [&](std::int64_t term, int terms, double kept) {
      callBlas(in.type, cblas_ssyrk, cblas_dsyrk, fill, operation, n, terms, factor, Start{from.at(0, term)}, lda, kept,
               to, ldc);
    });
  });
}

void syr2k(R r, int uplo, int trans, int n, int k, Address alpha, Address a, int lda, Address b, int ldb, Address beta,
           Address c, int ldc) {
  const CBLAS_UPLO fill = fillOf(r, 1, uplo);
  const CBLAS_TRANSPOSE operation = operationOf(r, 2, trans);
  r.requireSize(3, "n", n);
  r.requireSize(4, "k", k);
  const bool transposed = operation == CblasTrans;
  const Stored first = r.matrix(7, "A", a, n, k, lda, transposed), second = r.matrix(9, "B", b, n, k, ldb, transposed),
               out = r.matrix(12, "C", c, n, n, ldc);
  r.enqueue([=, scale = r.factor("alpha", alpha), old = r.factor("beta", beta)](Device& device) {
    device.noteMultiplyAdds(1.0 * n * n * k, out.type);
    const Matrix left = first.on(device, Use::Read), right = second.on(device, Use::Read);
    const Start to = startOf(out, device, Use::UpdatePart);
    const double factor = scale.on(device);
    byTerms(n == 0 ? 0 : k, old.on(device), device.context(), [&](std::int64_t term, int terms, double kept) {
      callBlas(out.type, cblas_ssyr2k, cblas_dsyr2k, fill, operation, n, terms, factor, Start{left.at(0, term)}, lda,
               Start{right.at(0, term)}, ldb, kept, to, ldc);
    });
  });
}

/// What trmm and trsm share.
struct TriangleAndMatrix {
  TriangleAndMatrix(R r, int hand, int uplo, int trans, int diag, int m, int n, Address alpha, Address a, int lda,
                    Address b, int ldb)
      : side(sideOf(r, hand)), shape(r, 2, uplo, trans, diag) {
    r.requireSize(5, "m", m);
    r.requireSize(6, "n", n);
    const int order = side == CblasLeft ? m : n;
    square = r.matrix(9, "A", a, order, order, lda);
    other = r.matrix(11, "B", b, m, n, ldb);
    scale = r.factor("alpha", alpha);
  }

  /// In place.
  template <class Single, class Double>
  void apply(Single single, Double twice, const Stored& triangle, const Matrix& both, int leading,
             Device& device) const {
    const double factor = scale.on(device);
    const Start start = startOf(triangle, device, Use::ReadPart);
    device.noteMultiplyAdds(0.5 * other.rows * other.columns * triangle.rows, both.type);
    inStrips(side, other.rows, other.columns, device.context(),
             [&](std::int64_t row, std::int64_t column, int rows, int columns) {
               callBlas(both.type, single, twice, side, shape.fill, shape.operation, shape.diagonal, rows, columns,
                        factor, start, triangle.step, Start{both.at(row, column)}, leading);
             });
  }

  CBLAS_SIDE side;
  Triangle shape;
  Stored square, other;
  Factor scale;
};

/// Unlike BLAS's, it leaves B alone and writes C.
void trmm(R r, int side, int uplo, int trans, int diag, int m, int n, Address alpha, Address a, int lda, Address b,
          int ldb, Address c, int ldc) {
  const TriangleAndMatrix call(r, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb);
  r.enqueue([=, out = r.matrix(13, "C", c, m, n, ldc)](Device& device) {
    const Matrix from = call.other.on(device, Use::Read), to = out.on(device, Use::Write);
    add(1, from, 0, {}, to, device.context());
    call.apply(cblas_strmm, cblas_dtrmm, call.square, to, ldc, device);
  });
}

void solve(R r, const TriangleAndMatrix& call, Batch batch, int count) {
  r.enqueue([=](Device& device) {
    for (int index = 0; index < count; ++index) {
      const Matrix both = batch.member(call.other, index, device).on(device, Use::Update);
      call.apply(cblas_strsm, cblas_dtrsm, batch.member(call.square, index, device), both, call.other.step, device);
    }
  });
}

void trsm(R r, int side, int uplo, int trans, int diag, int m, int n, Address alpha, Address a, int lda, Address b,
          int ldb) {
  solve(r, {r, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb}, {}, 1);
}

void trsmBatched(R r, int side, int uplo, int trans, int diag, int m, int n, Address alpha, Address a, int lda,
                 Address b, int ldb, int count) {
  r.requireSize(12, "batchCount", count);
  solve(r, {r, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb}, {.ofPointers = true}, count);
}

}  // namespace structured
}  // namespace

void addStructuredRoutines(Routines& routines) {
  using namespace structured;
  routines.addBoth("symv_v2", symv);
  routines.addBoth("syr_v2", syr);
  routines.addBoth("syr2_v2", syr2);
  routines.addBoth("trmv_v2", triangleAndVector(cblas_strmv, cblas_dtrmv));
  routines.addBoth("trsv_v2", triangleAndVector(cblas_strsv, cblas_dtrsv));
  routines.addBoth("symm_v2", symm);
  routines.addBoth("syrk_v2", syrk);
  routines.addBoth("syr2k_v2", syr2k);
  routines.addBoth("trmm_v2", trmm);
  routines.addBoth("trsm_v2", trsm);
  routines.addBoth("trsmBatched", trsmBatched);
}

}  // namespace warpglass::library::cublas
