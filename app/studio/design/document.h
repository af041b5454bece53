#pragma once

#include "netdebug/capture/capture.h"

#include <QUndoStack>

#include <map>

namespace seedscope {

/// A capture that holds a seed, and where it was read from.
struct OpenedCapture {
    /// Where its assets were left out, their folder is looked for around the file.
    OpenedCapture(Capture read, QString from);

    Capture capture;
    QString file;
};

using OpenedCapturePointer = std::shared_ptr<const OpenedCapture>;

/// The recipe being worked on, its history and its file. Opening another is one more step to undo.
class Document : public QObject {
    Q_OBJECT

public:
    struct State {
        Recipe recipe;
        QString file;                ///< Empty until it is saved.
        OpenedCapturePointer origin; ///< The capture that this work began from, if any.

        friend bool operator==(const State&, const State&) = default;
    };

    explicit Document(State first) : state_(std::move(first)) {}

    [[nodiscard]] const Recipe& recipe() const { return state_.recipe; }
    [[nodiscard]] const QString& file() const { return state_.file; }
    [[nodiscard]] const OpenedCapturePointer& origin() const { return state_.origin; }
    [[nodiscard]] QUndoStack& history() { return history_; }

    /// Whether it has a file, and differs from it.
    [[nodiscard]] bool isModified() const;

    /// Whether the recipe is still that of its origin. Goals change no result, and do not count.
    [[nodiscard]] bool isAsCaptured() const;

    /// Another recipe of the same generator, with what a link or a preset cannot carry: the goals,
    /// and a capture's files if it asks for their digest.
    [[nodiscard]] Recipe carriedOver(Recipe next) const;

    /// Edits that follow each other with the same `gesture`, if not 0, are undone as one.
    void edit(Recipe recipe, const QString& what, int gesture = 0);

    /// Turns to another piece of work.
    void replace(State state, const QString& what);

    /// Records what a file holds, to tell later whether the recipe differs from it.
    void noteFile(const QString& file, const Recipe& held);

    /// What the file held when it was last opened or saved, or null.
    [[nodiscard]] const Recipe* lastSeenIn(const QString& file) const;

    /// Accepts the assets as they now are, with no step to undo.
    void forgetAssetDigests();

    /// Takes on the file and the recipe as it was written, with no step to undo.
    void markSaved(State state);

signals:
    void changed();

private:
    class Command;

    void setState(State state);

    State state_;
    std::map<QString, Recipe> files_;
    QUndoStack history_;
};

} // namespace seedscope
