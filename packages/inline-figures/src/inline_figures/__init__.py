"""A draw_figure tool that puts clean diagrams between the paragraphs of an agent's answer."""
