// Tells the server this device's time zone: for dates outside a campaign, and for a new campaign.
document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;
