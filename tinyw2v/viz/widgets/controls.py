"""Controls that several widgets use."""

import ipywidgets as widgets


def step_controls(slider: widgets.IntSlider, interval: int = 1200) -> widgets.HBox:
    """Back, forward and play buttons around a slider. `interval` is in milliseconds."""

    def button(label: str, by: int) -> widgets.Button:
        made = widgets.Button(
            description=label, layout={"width": "90px", "flex": "none"}
        )
        made.on_click(lambda _: setattr(slider, "value", slider.value + by))
        return made

    play = widgets.Play(slider.value, slider.min, slider.max, interval=interval)
    play.show_repeat = False
    widgets.link((slider, "max"), (play, "max"))
    widgets.jslink((slider, "value"), (play, "value"))
    slider.style.description_width = "initial"
    slider.layout.width = "380px"
    return widgets.HBox([button("Back", -1), button("Forward", 1), slider, play])
