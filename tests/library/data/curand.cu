// cuRAND's host API. curand.txt is what this prints on an H100.
#include <curand.h>

#include "calls.h"

#define CALL(function, ...) printf("%s %d:", #function, function(__VA_ARGS__))

template <class T>
void showEnds(const T* device, int count) {
  std::vector<T> host(count);
  cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
  printf(" %.4g %.4g\n", double(host.front()), double(host.back()));
}

int main() {
  constexpr int kMany = 5'000'000;
  float *singles = onDevice(std::vector<float>(kMany)), host[4];
  double* doubles = numbers<double>(10, 1);
  unsigned* whole = onDevice(std::vector<unsigned>(10));
  curandGenerator_t generator;
  for (auto kind : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
    curandCreateGenerator(&generator, kind);
    curandSetPseudoRandomGeneratorSeed(generator, 1234);
    CALL(curandGenerateUniform, generator, singles, kMany), showEnds(singles, kMany);
    CALL(curandGenerateNormal, generator, singles, 10, 3, 2), showEnds(singles, 10);
    CALL(curandGenerateUniformDouble, generator, doubles, 10), showEnds(doubles, 10);
    CALL(curandGenerateLogNormalDouble, generator, doubles, 10, 0, 1), showEnds(doubles, 10);
    curandSetGeneratorOffset(generator, 77);
    CALL(curandGenerate, generator, whole, 10), showEnds(whole, 10);
    CALL(curandDestroyGenerator, generator), puts("");
  }
  curandCreateGenerator(&generator, CURAND_RNG_QUASI_SOBOL32);
  curandSetQuasiRandomGeneratorDimensions(generator, 2);
  CALL(curandGenerateUniform, generator, singles, 8), show(singles, 8);
  curandDestroyGenerator(generator);
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  CALL(curandGenerateUniform, generator, host, 4), printf(" %.4g\n", host[3]);
  CALL(curandGenerateNormal, generator, host, 3, 0, 1), puts("");
  curandDestroyGenerator(generator);
  curandDirectionVectors32_t* narrow;
  curandDirectionVectors64_t* wide;
  unsigned* scramble;
  unsigned long long* wideScramble;
  CALL(curandGetDirectionVectors32, &narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  printf(" %x %x\n", narrow[1][2], narrow[19999][31]);
  CALL(curandGetDirectionVectors64, &wide, CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6);
  printf(" %llx\n", wide[19999][63]);
  CALL(curandGetDirectionVectors32, &narrow, CURAND_DIRECTION_VECTORS_64_JOEKUO6), puts("");
  CALL(curandGetScrambleConstants32, &scramble), printf(" %x\n", scramble[19999]);
  CALL(curandGetScrambleConstants64, &wideScramble), printf(" %llx\n", wideScramble[19999]);
  freeAll();
}
