#include "compile/palette/quantise.hpp"

#include "compile/mesh/polygon.hpp"

#include <glm/gtx/component_wise.hpp>

#include <unordered_map>

namespace daub::compile {
namespace {

constexpr double visible_change = 16;
constexpr int refinements = 3;

/// Halving the widest group keeps the largest error small, and halving the most varied the mean error.
enum class Aim : std::uint8_t { largest_error, mean_error };

/// Samples that will share a palette entry.
struct Group {
    Group(std::span<const Sample*> own, Aim aim) : members{own} {
        Bounds bounds;
        for (const Sample* sample : members) {
            bounds.add(sample->mean());
            all.sum += sample->sum;
            all.weight += sample->weight;
        }
        if (aim == Aim::largest_error) {
            need = glm::compMax(bounds.size());
            axis = bounds.longest_axis();
            middle = bounds.centre()[axis];
            return;
        }
        Bounds variance{glm::dvec3{0}, glm::dvec3{0}};
        for (const Sample* sample : members) {
            const glm::dvec3 error = sample->mean() - all.mean();
            variance.high += error * error * sample->weight;
        }
        need = members.size() > 1 ? glm::compAdd(variance.high) : 0;
        axis = variance.longest_axis();
        middle = all.mean()[axis];
    }

    std::span<const Sample*> members;
    Sample all;
    double need = 0;
    int axis = 0;
    double middle = 0;
};

std::vector<const Sample*> addresses(std::span<const Sample> samples) {
    std::vector<const Sample*> all;
    for (const Sample& sample : samples) {
        all.push_back(&sample);
    }
    return all;
}

std::vector<Group> divide(std::span<const Sample*> samples, std::size_t count, Aim aim) {
    std::vector<Group> groups;
    if (!samples.empty() && count != 0) {
        groups.emplace_back(samples, aim);
    }
    while (groups.size() < std::min(count, samples.size())) {
        Group& worst = *std::ranges::max_element(groups, {}, &Group::need);
        const std::span<const Sample*> members = worst.members;
        const auto upper = std::partition(members.begin(), members.end(), [&](const Sample* sample) {
            return sample->mean()[worst.axis] < worst.middle;
        });
        if (upper == members.begin() || upper == members.end()) {
            break;
        }
        worst = Group{{members.begin(), upper}, aim};
        groups.emplace_back(std::span{upper, members.end()}, aim);
    }
    return groups;
}

Census census_of(std::span<const Colour> texels) {
    Census census;
    for (const Colour texel : texels) {
        census.add(channels(texel));
    }
    return census;
}

int packed(Colour colour) {
    return colour.red << 16 | colour.green << 8 | colour.blue;
}

} // namespace

void Census::add(const glm::dvec3& colour, double weight) {
    if (weight <= 0) {
        return;
    }
    std::uint32_t& place = places_[nearest_colour(colour).to_rgb565()];
    if (place == 0) {
        samples_.emplace_back();
        place = static_cast<std::uint32_t>(samples_.size());
    }
    samples_[place - 1].add(colour, weight);
}

std::vector<Colour> choose_colours(const Census& census, std::size_t count, std::vector<Colour> fixed) {
    std::vector<bool> served(1U << 16);
    for (const Colour colour : fixed) {
        served[colour.to_rgb565()] = true;
    }
    // The root keeps large plain areas from taking every colour away from small accents.
    std::vector<Sample> samples;
    for (const Sample& sample : census.samples()) {
        if (!served[nearest_colour(sample.mean()).to_rgb565()]) {
            samples.emplace_back().add(sample.mean(), std::sqrt(sample.weight));
        }
    }
    const std::size_t first_free = fixed.size();
    std::vector<Colour> palette = std::move(fixed);
    std::vector<const Sample*> order = addresses(samples);
    for (const Group& group : divide(order, count - first_free, Aim::mean_error)) {
        palette.push_back(nearest_colour(group.all.mean()));
    }
    // Lloyd's method: each free colour moves to the middle of what is nearest to it.
    for (int round = 0; round < refinements && first_free < palette.size(); ++round) {
        const Matcher matcher{palette};
        std::vector<Sample> nearest(palette.size());
        for (const Sample& sample : samples) {
            nearest[matcher.exactly(nearest_colour(sample.mean()))].add(sample.mean(), sample.weight);
        }
        for (std::size_t i = first_free; i < palette.size(); ++i) {
            palette[i] = nearest[i].weight > 0 ? nearest_colour(nearest[i].mean()) : palette[i];
        }
    }
    return palette;
}

std::uint8_t Matcher::exactly(Colour colour) const {
    // With the index in the low byte, the least is the answer.
    int best = INT32_MAX;
    for (std::size_t i = 0; i < palette_.size(); ++i) {
        const int red = palette_[i].red - colour.red;
        const int green = palette_[i].green - colour.green;
        const int blue = palette_[i].blue - colour.blue;
        best = std::min(best, (red * red + green * green + blue * blue) << 8 | static_cast<int>(i));
    }
    return static_cast<std::uint8_t>(best);
}

std::uint8_t Matcher::operator()(Colour colour) {
    const std::uint16_t pixel = colour.to_rgb565();
    if (known_[pixel] < 0) {
        known_[pixel] = exactly(Colour::from_rgb565(pixel));
    }
    return static_cast<std::uint8_t>(known_[pixel]);
}

std::optional<Paletted> faithful_palette(std::span<const Colour> texels, std::size_t count) {
    const Census census = census_of(texels);
    std::vector<const Sample*> order = addresses(census.samples());
    std::vector<std::uint8_t> entries(order.size());
    Paletted result;
    double changed = 0;
    for (const Group& group : divide(order, count, Aim::largest_error)) {
        for (const Sample* sample : group.members) {
            entries[static_cast<std::size_t>(sample - census.samples().data())] =
                static_cast<std::uint8_t>(result.palette.size());
            const double change = glm::compMax(glm::abs(sample->mean() - group.all.mean()));
            changed += change > visible_change ? sample->weight : 0;
        }
        result.palette.push_back(nearest_colour(group.all.mean()));
    }
    if (changed * 1000 > static_cast<double>(texels.size())) {
        return std::nullopt;
    }
    for (const Colour texel : texels) {
        result.indices.push_back(entries[census.place_of(texel)]);
    }
    return result;
}

Paletted forced_palette(std::span<const Colour> texels, std::size_t count, std::size_t chief, bool grows) {
    Paletted result;
    std::unordered_map<int, std::uint8_t> own;
    for (std::size_t i = 0; i < chief && own.size() <= count; ++i) {
        if (own.try_emplace(packed(texels[i]), static_cast<std::uint8_t>(own.size())).second) {
            result.palette.push_back(texels[i]);
        }
    }
    if (own.size() > count) {
        own.clear();
        result.palette.clear();
    }
    if (own.empty() || grows) {
        result.palette = choose_colours(census_of(texels), count, result.palette);
    }
    Matcher matcher{result.palette};
    for (const Colour texel : texels) {
        const auto found = own.find(packed(texel));
        result.indices.push_back(found != own.end() ? found->second : matcher(texel));
    }
    return result;
}

} // namespace daub::compile
