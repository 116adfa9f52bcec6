#include <enet/enet.h>

#include <array>
#include <cstddef>
#include <cstdlib>

// ENet allocates three blocks for each packet, and a tick frees thousands at once. That is far more than
// malloc keeps at hand, so the small ones are kept here.

namespace ilk {
namespace {

constexpr std::size_t size_step = 64;
constexpr std::size_t size_classes = 20;
constexpr std::size_t most_kept_bytes = std::size_t{8} << 20U;

/// Stands before each block.
struct alignas(std::max_align_t) BlockHead {
    std::size_t size_class = 0;
    BlockHead* next_free = nullptr;
};

std::array<BlockHead*, size_classes> free_blocks{};
std::size_t kept_bytes = 0;

constexpr std::size_t bytes_in(std::size_t size_class) {
    return sizeof(BlockHead) + size_class * size_step;
}

}  // namespace
}  // namespace ilk

[[gnu::visibility("default")]] void* enet_malloc(size_t bytes) {
    using namespace ilk;
    const std::size_t size_class = (bytes + size_step - 1) / size_step;
    BlockHead* head = size_class < size_classes ? free_blocks[size_class] : nullptr;
    if (head) {
        free_blocks[size_class] = head->next_free;
        kept_bytes -= bytes_in(size_class);
    } else {
        head = static_cast<BlockHead*>(std::malloc(bytes_in(size_class)));
        if (!head) return nullptr;
        head->size_class = size_class;
    }
    return head + 1;
}

[[gnu::visibility("default")]] void enet_free(void* block) {
    using namespace ilk;
    if (!block) return;
    BlockHead* head = static_cast<BlockHead*>(block) - 1;
    if (head->size_class >= size_classes || kept_bytes >= most_kept_bytes) {
        std::free(head);
        return;
    }
    head->next_free = free_blocks[head->size_class];
    free_blocks[head->size_class] = head;
    kept_bytes += bytes_in(head->size_class);
}
