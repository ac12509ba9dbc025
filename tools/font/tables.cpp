#include "font/tables.hpp"

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>

namespace daub::font {
namespace {

/// Big-endian, and checked.
struct Table {
    [[nodiscard]] std::span<const std::byte> part(std::size_t offset, std::size_t size) const {
        if (offset > bytes.size() || size > bytes.size() - offset) {
            throw std::runtime_error{name + " is cut short"};
        }
        return bytes.subspan(offset, size);
    }

    [[nodiscard]] std::uint32_t number(std::size_t offset, std::size_t size) const {
        std::uint32_t value = 0;
        for (const std::byte byte : part(offset, size)) {
            value = value << 8 | std::to_integer<std::uint32_t>(byte);
        }
        return value;
    }

    [[nodiscard]] std::string tag(std::size_t offset) const {
        return {reinterpret_cast<const char*>(part(offset, 4).data()), 4};
    }

    void need(std::size_t size) const { static_cast<void>(part(0, size)); }

    void require(bool sound) const {
        if (!sound) {
            throw std::runtime_error{name + " is damaged"};
        }
    }

    std::string name;
    std::span<const std::byte> bytes;
};

std::uint32_t checksum(std::span<const std::byte> bytes) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        sum += std::to_integer<std::uint32_t>(bytes[i]) << (24 - i % 4 * 8);
    }
    return sum;
}

std::size_t find_directory(const Table& file) {
    const std::string kind = file.bytes.size() >= 12 ? file.tag(0) : "";
    if (kind == "wOFF" || kind == "wOF2") {
        throw std::runtime_error{"it is a compressed web font; use the .ttf or .otf file"};
    }
    if (kind != "ttcf" && kind != "true" && kind != "OTTO" && kind != std::string{"\0\1\0\0", 4}) {
        throw std::runtime_error{"it is not a TrueType or OpenType font"};
    }
    return kind == "ttcf" ? file.number(12, 4) : 0;
}

using Tables = std::map<std::string, Table>;

Tables read_directory(const Table& file, std::size_t directory) {
    const std::string read_tags = "cmap,head,hhea,hmtx,maxp,loca,glyf,CFF ,kern,GPOS,";
    Tables tables;
    for (std::size_t i = 0; i < file.number(directory + 4, 2); ++i) {
        const std::size_t entry = directory + 12 + 16 * i;
        const std::string tag = file.tag(entry);
        const Table table{"its table '" + tag + "'",
                          file.part(file.number(entry + 8, 4), file.number(entry + 12, 4))};
        if (read_tags.find(tag + ",") != std::string::npos && tables.emplace(tag, table).second) {
            // The sum of 'head' leaves out a word that depends on the whole file.
            table.require(checksum(table.bytes) - (tag == "head" ? table.number(8, 4) : 0) ==
                          file.number(entry + 4, 4));
        }
    }
    return tables;
}

const Table& needed(const Tables& tables, const std::string& tag) {
    const auto found = tables.find(tag);
    if (found == tables.end()) {
        throw std::runtime_error{"it has no table '" + tag + "'"};
    }
    return found->second;
}

void check_outline_places(const Tables& tables, std::size_t glyph_count) {
    const Table& head = needed(tables, "head");
    const Table& places = needed(tables, "loca");
    const std::size_t outline_bytes = needed(tables, "glyf").bytes.size();
    head.require(head.number(50, 2) <= 1);
    const bool is_short = head.number(50, 2) == 0;
    std::size_t least = 0;
    for (std::size_t i = 0; i <= glyph_count; ++i) {
        const std::size_t place = is_short ? places.number(2 * i, 2) * 2 : places.number(4 * i, 4);
        places.require(place >= least && place <= outline_bytes);
        least = place;
    }
}

} // namespace

std::size_t check_tables(std::span<const std::byte> file) {
    const Table whole{"the file", file};
    const std::size_t directory = find_directory(whole);
    const Tables tables = read_directory(whole, directory);

    needed(tables, "head").need(54);
    const std::size_t glyph_count = needed(tables, "maxp").number(4, 2);
    const Table& metrics = needed(tables, "hhea");
    const std::size_t advance_count = metrics.number(34, 2);
    metrics.require(advance_count >= 1 && advance_count <= glyph_count);
    needed(tables, "hmtx").need(2 * advance_count + 2 * glyph_count);

    const Table& maps = needed(tables, "cmap");
    for (std::size_t i = 0; i < maps.number(2, 2); ++i) {
        maps.need(std::size_t{maps.number(8 + 8 * i, 4)} + 6);
    }
    if (tables.contains("glyf") || !tables.contains("CFF ")) {
        check_outline_places(tables, glyph_count);
    }
    return directory;
}

} // namespace daub::font
