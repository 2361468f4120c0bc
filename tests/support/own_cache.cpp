// Linked into every test and benchmark, so that neither they nor the programs that they start touch the user's cache.
#include <cstdlib>
#include <filesystem>

namespace warpglass::testing {
namespace {

[[maybe_unused]] const int cacheWasMoved =
    ::setenv("XDG_CACHE_HOME",
             std::filesystem::read_symlink("/proc/self/exe").parent_path().replace_filename("cache").c_str(), 1);

}  // namespace
}  // namespace warpglass::testing
