// cuBLAS's level 1. Sums are kept in extended precision, since one loop would otherwise lose more than a GPU's tree.
#include <cmath>
#include <vector>

#include "library/cublas.h"

namespace warpglass::library::cublas {
namespace {
namespace vectors {

using Use = Operand::Use;

Stored vectorOf(const Routine& routine, const char* name, Address address, int n, int increment,
                std::optional<int> type = {}) {
  Stored vector = routine.vector(0, name, address, n, increment);
  if (type) vector.type = typeOf(*type);
  return vector;
}

/// The routines of one vector do nothing unless its increment is positive.
Stored onlyVector(const Routine& routine, Address address, int n, int increment, std::optional<int> type = {}) {
  return vectorOf(routine, "x", address, increment > 0 ? n : 0, increment, type);
}

template <class Visit>
void forEachValue(const Stored& stored, Device& device, const Visit& visit) {
  const Matrix x = stored.on(device, Use::Read);
  forEachRun(x, device.context(), [&](std::int64_t first, std::int64_t, std::span<double> values) {
    x.load(first, 0, values);
    for (const double value : values) visit(value);
  });
}

/// Calls `visit(first, xs, ys)` with the values of both.
template <class Visit>
void forEachPair(const Matrix& x, const Matrix& y, const Context& context, const Visit& visit) {
  std::vector<double> ys;
  forEachRun(x, context, [&](std::int64_t first, std::int64_t, std::span<double> xs) {
    ys.resize(xs.size());
    x.load(first, 0, xs);
    y.load(first, 0, ys);
    visit(first, xs, std::span(ys));
  });
}

void axpy(const Routine& routine, const Factor& alpha, const Stored& x, const Stored& y) {
  routine.enqueue([=](Device& device) {
    const double factor = alpha.on(device);
    if (factor == 0) return;
    const Matrix from = x.on(device, Use::Read), to = y.on(device, Use::Update);
    add(factor, from, 1, to, to, device.context());
  });
}

void scale(const Routine& routine, const Factor& alpha, const Stored& x) {
  routine.enqueue([=](Device& device) {
    const double factor = alpha.on(device);
    const Matrix both = x.updated(factor, device);
    add(factor, both, 0, {}, both, device.context());
  });
}

void dot(const Routine& routine, const Stored& x, const Stored& y, Address result, DataType type) {
  routine.deliver(result, type, [=](Device& device) {
    long double sum = 0;
    const Matrix left = x.on(device, Use::Read), right = y.on(device, Use::Read);
    forEachPair(left, right, device.context(), [&](std::int64_t, auto xs, auto ys) {
      for (std::size_t i = 0; i < xs.size(); ++i) sum += xs[i] * ys[i];
    });
    return static_cast<double>(sum);
  });
}

void norm(const Routine& routine, const Stored& x, Address result, DataType type) {
  routine.deliver(result, type, [=](Device& device) {
    long double sum = 0;
    forEachValue(x, device, [&](long double value) { sum += value * value; });
    return static_cast<double>(std::sqrt(sum));
  });
}

void sumOfMagnitudes(const Routine& routine, int n, Address x, int incx, Address result) {
  routine.deliver(result, routine.type(), [stored = onlyVector(routine, x, n, incx)](Device& device) {
    long double sum = 0;
    forEachValue(stored, device, [&](double value) { sum += std::abs(value); });
    return static_cast<double>(sum);
  });
}

/// The first place of the largest magnitude, from 1; of the smallest if `sign` is −1.
auto placeOfExtreme(double sign) {
  return [=](const Routine& routine, int n, Address x, int incx, Address result) {
    routine.deliver(result, DataType::I32, [=, stored = onlyVector(routine, x, n, incx)](Device& device) {
      double place = 0, bestPlace = 0, best = 0;
      forEachValue(stored, device, [&](double value) {
        if (++place > 1 && !(sign * std::abs(value) > best)) return;
        best = sign * std::abs(value);
        bestPlace = place;
      });
      return bestPlace;
    });
  };
}

/// Bit for bit, since programs move integers with these too.
auto moveElements(bool swaps) {
  return [=](const Routine& routine, int n, Address x, int incx, Address y, int incy) {
    routine.enqueue(
        [=, xs = vectorOf(routine, "x", x, n, incx), ys = vectorOf(routine, "y", y, n, incy)](Device& device) {
          const Matrix from = xs.on(device, swaps ? Use::Update : Use::Read),
                       to = ys.on(device, swaps ? Use::Update : Use::Write);
          const std::int64_t bytes = sizeOf(from.type);
          forEachRun(from, device.context(), [&](std::int64_t first, std::int64_t, std::span<double> run) {
            for (std::int64_t i = first; i < first + std::ssize(run); ++i) {
              std::uint64_t old = 0;
              std::memcpy(&old, to.at(i, 0), bytes);
              std::memmove(to.at(i, 0), from.at(i, 0), bytes);
              if (swaps) std::memcpy(from.at(i, 0), &old, bytes);
            }
          });
        });
  };
}

void rotate(const Routine& routine, int n, Address x, int incx, Address y, int incy, Address c, Address s) {
  routine.enqueue([first = vectorOf(routine, "x", x, n, incx), second = vectorOf(routine, "y", y, n, incy),
                   cosine = routine.factor("c", c), sine = routine.factor("s", s)](Device& device) {
    const double along = cosine.on(device), across = sine.on(device);
    const Matrix left = first.on(device, Use::Update), right = second.on(device, Use::Update);
    forEachPair(left, right, device.context(), [&](std::int64_t at, auto xs, auto ys) {
      for (std::size_t i = 0; i < xs.size(); ++i) {
        const double old = xs[i];
        xs[i] = along * old + across * ys[i];
        ys[i] = along * ys[i] - across * old;
      }
      left.store(at, 0, xs);
      right.store(at, 0, ys);
    });
  });
}

}  // namespace vectors
}  // namespace

void addVectorRoutines(Routines& routines) {
  using namespace vectors;
  using R = const Routine&;
  routines.addBoth("axpy_v2", [](R r, int n, Address alpha, Address x, int incx, Address y, int incy) {
    axpy(r, r.factor("alpha", alpha), vectorOf(r, "x", x, n, incx), vectorOf(r, "y", y, n, incy));
  });
  routines.addBoth("scal_v2", [](R r, int n, Address alpha, Address x, int incx) {
    scale(r, r.factor("alpha", alpha), onlyVector(r, x, n, incx));
  });
  routines.addBoth("dot_v2", [](R r, int n, Address x, int incx, Address y, int incy, Address result) {
    dot(r, vectorOf(r, "x", x, n, incx), vectorOf(r, "y", y, n, incy), result, r.type());
  });
  routines.addBoth("nrm2_v2", [](R r, int n, Address x, int incx, Address result) {
    norm(r, onlyVector(r, x, n, incx), result, r.type());
  });
  routines.addBoth("asum_v2", sumOfMagnitudes);
  routines.addBoth("copy_v2", moveElements(false));
  routines.addBoth("swap_v2", moveElements(true));
  routines.addBoth("rot_v2", rotate);
  for (const auto& [prefix, type] : {std::pair{"Is", DataType::F32}, std::pair{"Id", DataType::F64}}) {
    routines.add(prefix + std::string("amax_v2"), type, placeOfExtreme(1));
    routines.add(prefix + std::string("amin_v2"), type, placeOfExtreme(-1));
  }

  // These name the type of each operand, and last the type to compute in.
  routines.add("AxpyEx", {},
               [](R r, int n, Address alpha, int alphaType, Address x, int xType, int incx, Address y, int yType,
                  int incy, int) {
                 axpy(r, r.factor("alpha", alpha, typeOf(alphaType)), vectorOf(r, "x", x, n, incx, xType),
                      vectorOf(r, "y", y, n, incy, yType));
               });
  routines.add("ScalEx", {}, [](R r, int n, Address alpha, int alphaType, Address x, int xType, int incx, int) {
    scale(r, r.factor("alpha", alpha, typeOf(alphaType)), onlyVector(r, x, n, incx, xType));
  });
  routines.add("DotEx", {},
               [](R r, int n, Address x, int xType, int incx, Address y, int yType, int incy, Address result,
                  int resultType, int) {
                 dot(r, vectorOf(r, "x", x, n, incx, xType), vectorOf(r, "y", y, n, incy, yType), result,
                     typeOf(resultType));
               });
  routines.add("Nrm2Ex", {}, [](R r, int n, Address x, int xType, int incx, Address result, int resultType, int) {
    norm(r, onlyVector(r, x, n, incx, xType), result, typeOf(resultType));
  });
}

}  // namespace warpglass::library::cublas
