import * as M from '@mui/material';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { DatePicker } from '@mui/x-date-pickers/DatePicker';
import { LocalizationProvider } from '@mui/x-date-pickers/LocalizationProvider';
import { useState } from 'react';
import { showComponents, useReceived } from './react';
import { FRUIT, received } from './scene';

function Select({ multiple = false, stuck = false }) {
  const [value, set] = useReceived(multiple ? ['Apple'] : 'Apple');
  return (
    <M.FormControl fullWidth>
      <M.InputLabel id="fruit">Fruit</M.InputLabel>
      <M.Select labelId="fruit" label="Fruit" multiple={multiple} value={value} onChange={event => stuck || set(event.target.value)}>
        {FRUIT.map(name => <M.MenuItem key={name} value={name}>{name}</M.MenuItem>)}
      </M.Select>
    </M.FormControl>
  );
}

const Autocomplete = props => (
  <M.Autocomplete options={FRUIT} onChange={(_, value) => received(value)} renderInput={input => <M.TextField {...input} label="Fruit" />} {...props} />
);

showComponents({
  select: Select,
  multiple: () => <Select multiple />,
  stuck: () => <Select stuck />,
  autocomplete: Autocomplete,
  tags: () => <Autocomplete multiple defaultValue={['Apple']} />,
  slider: () => <><M.Typography id="volume">Volume</M.Typography><M.Slider aria-labelledby="volume" defaultValue={20} onChange={(_, value) => received(value)} /></>,
  rating: () => <><M.Typography component="legend">Score</M.Typography><M.Rating name="score" onChange={(_, value) => received(value)} /></>,
  switch: () => <M.FormControlLabel label="Dark mode" control={<M.Switch onChange={(_, on) => received(on)} />} />,
  date: () => (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <DatePicker label="Due date" onChange={day => received(day?.format('YYYY-MM-DD'))} />
    </LocalizationProvider>
  ),
  accordion: () => (
    <M.Accordion onChange={(_, open) => received(open)}>
      <M.AccordionSummary>Delivery</M.AccordionSummary>
      <M.AccordionDetails>Ships in two days</M.AccordionDetails>
    </M.Accordion>
  ),
  dialog() {
    const [open, set] = useReceived(true);
    return (
      <M.Dialog open={open}>
        <M.DialogTitle>What is new</M.DialogTitle>
        <M.DialogActions><M.Button onClick={() => set(false)}>Close</M.Button></M.DialogActions>
      </M.Dialog>
    );
  },
  menu() {
    const [anchor, setAnchor] = useState(null);
    return (
      <>
        <M.Button aria-haspopup="true" onClick={event => setAnchor(event.currentTarget)}>Actions</M.Button>
        <M.Menu open={!!anchor} anchorEl={anchor} onClose={() => setAnchor(null)}>
          {['Rename', 'Archive'].map(name => <M.MenuItem key={name} onClick={() => { received(name); setAnchor(null); }}>{name}</M.MenuItem>)}
        </M.Menu>
      </>
    );
  },
});
