#include "netdebug/trace/pager.h"

namespace seedscope {

std::shared_ptr<const void> PageCache::touch(Key key) {
    const auto found = places_.find(key);
    if (found == places_.end()) {
        return nullptr;
    }
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->page;
}

void PageCache::put(Key key, std::shared_ptr<const void> page, std::size_t bytes) {
    erase(key);
    entries_.push_front({key, std::move(page), bytes});
    places_[key] = entries_.begin();
    bytes_ += bytes;
    while (bytes_ > budget_ && entries_.size() > 1) {
        erase(entries_.back().key);
    }
}

void PageCache::erase(Key key) {
    if (const auto place = places_.extract(key)) {
        bytes_ -= place.mapped()->bytes;
        entries_.erase(place.mapped());
    }
}

} // namespace seedscope
