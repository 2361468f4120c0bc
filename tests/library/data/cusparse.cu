// Products of a sparse matrix in compressed rows with a vector. With an argument, the mistakes that get a status.
#include <cusparse.h>

#include "calls.h"

cusparseHandle_t h;

#define CALL(what, call) printf("%s: %s\n", what, cusparseGetErrorName(call))

constexpr cusparseOperation_t N = CUSPARSE_OPERATION_NON_TRANSPOSE, T = CUSPARSE_OPERATION_TRANSPOSE;
constexpr cusparseIndexType_t I32 = CUSPARSE_INDEX_32I, I64 = CUSPARSE_INDEX_64I;
constexpr cusparseIndexBase_t ZERO = CUSPARSE_INDEX_BASE_ZERO;
constexpr cusparseSpMVAlg_t ANY = CUSPARSE_SPMV_ALG_DEFAULT;

// Four rows of five columns. The second row is empty.
template <class Index>
cusparseSpMatDescr_t matrix(void* values, cudaDataType type, Index base = 0) {
  std::vector<Index> starts{0, 3, 3, 5, 9}, columns{0, 2, 4, 1, 2, 0, 1, 3, 4};
  for (Index& start : starts) start += base;
  for (Index& column : columns) column += base;
  const cusparseIndexType_t index = sizeof(Index) == 4 ? I32 : I64;
  cusparseSpMatDescr_t a;
  cusparseCreateCsr(&a, 4, 5, 9, onDevice(starts), onDevice(columns), values, index, index, cusparseIndexBase_t(base),
                    type);
  return a;
}

cusparseDnVecDescr_t vector(int size, void* values, cudaDataType type = CUDA_R_32F) {
  cusparseDnVecDescr_t made;
  cusparseCreateDnVec(&made, size, values, type);
  return made;
}

template <class Value, class Index, class Sum = Value>
void product(cudaDataType type, cusparseOperation_t operation, Index base, Sum alpha, Sum beta,
             bool onTheDevice = false) {
  const cudaDataType sums = sizeof(Sum) == 8 ? CUDA_R_64F : CUDA_R_32F;
  const int outputs = operation == N ? 4 : 5;
  Value* y = numbers<Value>(outputs, 3);
  cusparseSpMatDescr_t a = matrix(numbers<Value>(9, 1), type, base);
  cusparseDnVecDescr_t in = vector(9 - outputs, numbers<Value>(9 - outputs, 2), type), out = vector(outputs, y, type);
  const Sum both[] = {alpha, beta};
  const Sum* factors = onTheDevice ? onDevice(std::vector{alpha, beta}) : both;
  cusparseSetPointerMode(h, onTheDevice ? CUSPARSE_POINTER_MODE_DEVICE : CUSPARSE_POINTER_MODE_HOST);
  size_t bytes;
  cusparseSpMV_bufferSize(h, operation, factors, a, in, factors + 1, out, sums, ANY, &bytes);
  char* workspace = onDevice(std::vector<char>(bytes + 1));
  cusparseSpMV_preprocess(h, operation, factors, a, in, factors + 1, out, sums, ANY, workspace);
  printf("%d", cusparseSpMV(h, operation, factors, a, in, factors + 1, out, sums, ANY, workspace));
  show(y, outputs);
  cusparseDestroySpMat(a);
  cusparseDestroyDnVec(in);
  cusparseDestroyDnVec(out);
}

void products() {
  product<float>(CUDA_R_32F, N, 0, 1.f, 0.f);
  product<float>(CUDA_R_32F, T, 1, 2.f, -1.f);
  product<double>(CUDA_R_64F, N, int64_t{1}, -1.0, 3.0, true);
  product<__half>(CUDA_R_16F, N, 0, 1.f, 1.f);
  product<__nv_bfloat16>(CUDA_R_16BF, N, 0, 1.f, 0.f);

  // An iteration points its descriptors at other vectors.
  cudaStream_t stream, known;
  cudaStreamCreate(&stream);
  cusparseSetStream(h, stream);
  cusparseGetStream(h, &known);
  const float one = 1;
  float* y = numbers<float>(4, 5);
  cusparseSpMatDescr_t a = matrix<int>(numbers<float>(9, 1), CUDA_R_32F);
  cusparseDnVecDescr_t in = vector(5, numbers<float>(5, 2)), out = vector(4, numbers<float>(4, 1));
  cusparseDnVecSetValues(out, y);
  cusparseSpMatSetValues(a, numbers<float>(9, 7));
  void* values;
  cusparseDnVecGetValues(out, &values);
  int64_t rows, columns, entries;
  cusparseSpMatGetSize(a, &rows, &columns, &entries);
  printf("%d %d %ld %ld %ld", known == stream, values == y, rows, columns, entries);
  cusparseSpMV(h, N, &one, a, in, &one, out, CUDA_R_32F, CUSPARSE_SPMV_CSR_ALG2, onDevice(std::vector<char>(1 << 16)));
  show(y, 4);
  for (int status = 0; status < 13; ++status) {
    printf("%s: %s\n", cusparseGetErrorName(cusparseStatus_t(status)),
           cusparseGetErrorString(cusparseStatus_t(status)));
  }
}

void mistakes() {
  float* x = numbers<float>(32, 1);
  int* i = onDevice(std::vector<int>(32));
  cusparseSpMatDescr_t made;
  CALL("negative rows", cusparseCreateCsr(&made, -1, 5, 0, i, i, x, I32, I32, ZERO, CUDA_R_32F));
  CALL("too many entries", cusparseCreateCsr(&made, 2, 2, 5, i, i, x, I32, I32, ZERO, CUDA_R_32F));
  CALL("no offsets", cusparseCreateCsr(&made, 4, 5, 9, nullptr, i, x, I32, I32, ZERO, CUDA_R_32F));
  CALL("no columns", cusparseCreateCsr(&made, 4, 5, 9, i, nullptr, x, I32, I32, ZERO, CUDA_R_32F));
  CALL("no values", cusparseCreateCsr(&made, 4, 5, 9, i, i, nullptr, I32, I32, ZERO, CUDA_R_32F));
  CALL("no entries", cusparseCreateCsr(&made, 4, 5, 0, i, nullptr, nullptr, I32, I32, ZERO, CUDA_R_32F));
  CALL("narrow offsets", cusparseCreateCsr(&made, 4, 5, 9, i, i, x, I32, I64, ZERO, CUDA_R_32F));
  CALL("no such index", cusparseCreateCsr(&made, 4, 5, 9, i, i, x, cusparseIndexType_t(7), I32, ZERO, CUDA_R_32F));
  CALL("no such base", cusparseCreateCsr(&made, 4, 5, 9, i, i, x, I32, I32, cusparseIndexBase_t(2), CUDA_R_32F));
  CALL("beyond 32 bits", cusparseCreateCsr(&made, 4, 1ll << 33, 9, i, i, x, I32, I32, ZERO, CUDA_R_32F));
  CALL("no place", cusparseCreateCsr(nullptr, 4, 5, 9, i, i, x, I32, I32, ZERO, CUDA_R_32F));
  cusparseDnVecDescr_t other;
  CALL("negative size", cusparseCreateDnVec(&other, -1, x, CUDA_R_32F));
  CALL("no elements", cusparseCreateDnVec(&other, 4, nullptr, CUDA_R_32F));
  CALL("no such mode", cusparseSetPointerMode(h, cusparsePointerMode_t(2)));
  CALL("no matrix to destroy", cusparseDestroySpMat(nullptr));
  CALL("no vector to destroy", cusparseDestroyDnVec(nullptr));

  const float one = 1;
  void* room = onDevice(std::vector<char>(1 << 16));
  cusparseSpMatDescr_t a = matrix<int>(x, CUDA_R_32F);
  cusparseDnVecDescr_t five = vector(5, x), four = vector(4, numbers<float>(4, 1));
  CALL("no handle", cusparseSpMV(nullptr, N, &one, a, five, &one, four, CUDA_R_32F, ANY, room));
  CALL("no matrix", cusparseSpMV(h, N, &one, nullptr, five, &one, four, CUDA_R_32F, ANY, room));
  CALL("no alpha", cusparseSpMV(h, N, nullptr, a, five, &one, four, CUDA_R_32F, ANY, room));
  CALL("short x", cusparseSpMV(h, N, &one, a, vector(4, x), &one, four, CUDA_R_32F, ANY, room));
  CALL("long y", cusparseSpMV(h, N, &one, a, five, &one, vector(5, x + 8), CUDA_R_32F, ANY, room));
  CALL("not turned round", cusparseSpMV(h, T, &one, a, five, &one, four, CUDA_R_32F, ANY, room));
  CALL("no such operation", cusparseSpMV(h, cusparseOperation_t(5), &one, a, five, &one, four, CUDA_R_32F, ANY, room));
  CALL("conjugated", cusparseSpMV(h, cusparseOperation_t(2), &one, a, four, &one, five, CUDA_R_32F, ANY, room));
  CALL("x of doubles", cusparseSpMV(h, N, &one, a, vector(5, x, CUDA_R_64F), &one, four, CUDA_R_32F, ANY, room));
  const double wide = 1;
  CALL("sums of doubles", cusparseSpMV(h, N, &wide, a, five, &wide, four, CUDA_R_64F, ANY, room));
  CALL("another format's", cusparseSpMV(h, N, &one, a, five, &one, four, CUDA_R_32F, CUSPARSE_SPMV_COO_ALG1, room));
  CALL("no such algorithm", cusparseSpMV(h, N, &one, a, five, &one, four, CUDA_R_32F, cusparseSpMVAlg_t(40), room));
  CALL("no place for the size", cusparseSpMV_bufferSize(h, N, &one, a, five, &one, four, CUDA_R_32F, ANY, nullptr));
  CALL("no workspace", cusparseSpMV(h, N, &one, a, five, &one, four, CUDA_R_32F, ANY, nullptr));
}

int main(int count, char**) {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  cusparseCreate(&h);
  count > 1 ? mistakes() : products();
  cusparseDestroy(h);
  freeAll();
}
