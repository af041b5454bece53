#pragma once

#include "genlib/core/recipe.h"

#include <QUndoStack>

#include <map>

namespace seedscope {

/// The recipe being worked on, its history and its file. Opening another is one more step to undo.
class Document : public QObject {
    Q_OBJECT

public:
    struct State {
        Recipe recipe;
        QString file; ///< Empty until it is saved.

        friend bool operator==(const State&, const State&) = default;
    };

    explicit Document(State first) : state_(std::move(first)) {}

    [[nodiscard]] const Recipe& recipe() const { return state_.recipe; }
    [[nodiscard]] const QString& file() const { return state_.file; }
    [[nodiscard]] QUndoStack& history() { return history_; }

    /// Whether it has a file, and differs from it.
    [[nodiscard]] bool isModified() const;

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
