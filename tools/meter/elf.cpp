#include "meter/elf.hpp"

#include <elf.h>

#include <algorithm>

namespace daub::meter {
namespace {

using Bytes = std::span<const std::byte>;

constexpr std::uint32_t heap_alignment = 32;

Bytes slice(Bytes file, std::uint64_t offset, std::uint64_t size) {
    if (offset + size > file.size()) {
        throw std::runtime_error{"the ELF file is damaged or cut short"};
    }
    return file.subspan(offset, size);
}

template <typename Record>
Record record(Bytes file, std::uint64_t table, std::uint64_t index) {
    Record result{};
    std::memcpy(&result, slice(file, table + index * sizeof result, sizeof result).data(), sizeof result);
    return result;
}

Elf32_Ehdr read_header(Bytes file) {
    if (file.size() < SELFMAG || std::memcmp(file.data(), ELFMAG, SELFMAG) != 0) {
        throw std::runtime_error{"not an ELF file"};
    }
    const auto header = record<Elf32_Ehdr>(file, 0, 0);
    if (header.e_ident[EI_CLASS] != ELFCLASS32 || header.e_machine != EM_ARM || header.e_type != ET_EXEC) {
        throw std::runtime_error{"not a little-endian 32-bit ARM executable"};
    }
    return header;
}

// Returns the end of the highest segment.
std::uint32_t load_segments(Bytes file, const Elf32_Ehdr& header, Ram& ram) {
    std::uint32_t end = 0;
    for (unsigned i = 0; i < header.e_phnum; ++i) {
        const auto segment = record<Elf32_Phdr>(file, header.e_phoff, i);
        if (segment.p_type != PT_LOAD) {
            continue;
        }
        const Bytes content = slice(file, segment.p_filesz == 0 ? 0 : segment.p_offset, segment.p_filesz);
        std::memcpy(ram.bytes(segment.p_paddr, std::max(segment.p_filesz, segment.p_memsz)).data(),
                    content.data(), content.size());
        end = std::max(end, segment.p_vaddr + segment.p_memsz);
    }
    return end;
}

struct Symbol {
    Function extent;
    bool is_function = false;
};

std::vector<Symbol> read_symbols(Bytes file, const Elf32_Ehdr& header) {
    std::vector<Symbol> symbols;
    for (unsigned i = 0; i < header.e_shnum; ++i) {
        const auto table = record<Elf32_Shdr>(file, header.e_shoff, i);
        if (table.sh_type != SHT_SYMTAB) {
            continue;
        }
        const auto strings = record<Elf32_Shdr>(file, header.e_shoff, table.sh_link);
        const Bytes text = slice(file, strings.sh_offset, strings.sh_size);
        for (std::size_t n = 0; n < table.sh_size / sizeof(Elf32_Sym); ++n) {
            const auto symbol = record<Elf32_Sym>(file, table.sh_offset, n);
            const auto* name = reinterpret_cast<const char*>(slice(text, symbol.st_name, 1).data());
            const std::uint32_t address = symbol.st_value & ~1U; // Bit 0 marks Thumb code.
            symbols.push_back(
                {{{name, strnlen(name, text.size() - symbol.st_name)}, address, address + symbol.st_size},
                 ELF32_ST_TYPE(symbol.st_info) == STT_FUNC});
        }
    }
    return symbols;
}

std::uint32_t find_marker(const std::vector<Symbol>& symbols, const std::string& name) {
    const auto found =
        std::ranges::find_if(symbols, [&](const Symbol& symbol) { return symbol.extent.name == name; });
    if (found == symbols.end()) {
        throw std::runtime_error{"there is no symbol " + name +
                                 "; define it as extern \"C\" and do not strip the program"};
    }
    return found->extent.begin;
}

} // namespace

Program load_elf(Bytes file, Ram& ram) {
    const Elf32_Ehdr header = read_header(file);
    const std::vector<Symbol> symbols = read_symbols(file, header);
    Program program;
    program.entry = header.e_entry;
    program.end = (load_segments(file, header, ram) + heap_alignment - 1) / heap_alignment * heap_alignment;
    program.meter_begin = find_marker(symbols, "meter_begin");
    program.meter_end = find_marker(symbols, "meter_end");
    if (program.meter_begin == program.meter_end) {
        throw std::runtime_error{"meter_begin and meter_end share an address; give them different bodies"};
    }

    for (const Symbol& symbol : symbols) {
        if (symbol.is_function) {
            program.functions.push_back(symbol.extent);
        }
    }
    std::ranges::sort(program.functions, {}, &Function::begin);
    for (std::size_t i = 1; i < program.functions.size(); ++i) {
        program.functions[i - 1].end = program.functions[i].begin;
    }
    return program;
}

} // namespace daub::meter
