#include "compile/mesh/palette.hpp"

#include "compile/mesh/polygon.hpp"

#include <glm/gtx/component_wise.hpp>

namespace daub::compile {
namespace {

constexpr std::size_t palette_size = 256;
constexpr double visible_change = 16;

/// The texels that are one colour in RGB565.
struct Bin {
    glm::dvec3 sum{};
    double count = 0;
    std::uint8_t index = 0;

    [[nodiscard]] glm::dvec3 mean() const { return sum / count; }
};

/// Bins that will share a palette entry.
struct Group {
    explicit Group(std::span<Bin*> members) : bins{members} {
        for (const Bin* bin : bins) {
            bounds.add(bin->mean());
        }
    }

    [[nodiscard]] double spread() const { return glm::compMax(bounds.size()); }

    std::span<Bin*> bins;
    Bounds bounds;
};

/// Halves the widest group again and again, which keeps the largest error small.
std::vector<Group> divide(std::span<Bin*> bins) {
    std::vector<Group> groups{Group{bins}};
    while (groups.size() < std::min(palette_size, bins.size())) {
        Group& widest = *std::ranges::max_element(groups, {}, &Group::spread);
        const int axis = widest.bounds.longest_axis();
        const std::span<Bin*> members = widest.bins;
        const auto upper = std::partition(members.begin(), members.end(), [&](const Bin* bin) {
            return bin->mean()[axis] < widest.bounds.centre()[axis];
        });
        widest = Group{{members.begin(), upper}};
        groups.emplace_back(std::span{upper, members.end()});
    }
    return groups;
}

} // namespace

std::optional<Paletted> with_palette(std::span<const Colour> texels) {
    std::vector<Bin> bins(1U << 16);
    std::vector<Bin*> used;
    for (const Colour texel : texels) {
        Bin& bin = bins[texel.to_rgb565()];
        if (bin.count++ == 0) {
            used.push_back(&bin);
        }
        bin.sum += glm::dvec3{texel.red, texel.green, texel.blue};
    }

    Paletted result;
    double changed = 0;
    for (const Group& group : divide(used)) {
        Bin all;
        for (Bin* bin : group.bins) {
            all.sum += bin->sum;
            all.count += bin->count;
            bin->index = static_cast<std::uint8_t>(result.palette.size());
        }
        for (const Bin* bin : group.bins) {
            changed += glm::compMax(glm::abs(bin->mean() - all.mean())) > visible_change ? bin->count : 0;
        }
        const glm::u8vec3 colour{glm::round(all.mean())};
        result.palette.push_back({colour.x, colour.y, colour.z});
    }
    if (changed * 1000 > static_cast<double>(texels.size())) {
        return std::nullopt;
    }
    for (const Colour texel : texels) {
        result.indices.push_back(bins[texel.to_rgb565()].index);
    }
    return result;
}

} // namespace daub::compile
